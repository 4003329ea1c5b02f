package lottery

import "fmt"

// Counted returns a number with its noun, for a message in English. The noun's plural must end in a plain s.
func Counted[Number int | int64](n Number, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
