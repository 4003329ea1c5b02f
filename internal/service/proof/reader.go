package proof

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/tidwall/gjson"

	"tombola/lottery"
)

// MaxLineBytes bounds one line of a proof: the largest definition, with every character escaped.
const MaxLineBytes = 8 * lottery.MaxDefinitionBytes

// line is one parsed line of a proof.
type line struct {
	number, size int
	// value points to one of the types of line.
	value any
}

// failure returns the error for a proof that does not hold at the line.
func failure(number int, format string, args ...any) error {
	return lottery.Errorf(lottery.Invalid, "line %d: %s", number, fmt.Sprintf(format, args...))
}

// lines yields a proof's lines up to the first error. It checks their form and
// their chain, and nothing of the game.
func lines(in io.Reader) iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		var (
			chain   chain
			sealed  bool
			scanner = bufio.NewScanner(in)
		)
		scanner.Buffer(make([]byte, 64<<10), MaxLineBytes)
		number := 1
		for ; scanner.Scan(); number++ {
			text := scanner.Bytes()
			value, err := parse(text)
			_, opens := value.(*campaignLine)
			seal, seals := value.(*sealLine)
			follows := sealed
			switch sealed = seals; {
			case follows && !mayFollowSeal(value):
				err = errors.New("nothing may follow the seal")
			case number == 1 && !opens:
				err = errors.New("this is not a proof; fetch one with `tombola proof CAMPAIGN`")
			case err != nil:
			case number > 1 && opens:
				err = errors.New("a proof is of one campaign")
			case seals:
				err = checkSeal(seal.Seal, chain.seal())
			}
			if err != nil {
				yield(line{}, failure(number, "%v", err))
				return
			}
			if _, isDraw := value.(*drawLine); isDraw {
				chain.draws++
			}
			if chain.add(text); !yield(line{number, len(text), value}, nil) {
				return
			}
		}
		switch err := scanner.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			yield(line{}, failure(number, "it is over %d MiB, which no line of a proof is", MaxLineBytes>>20))
		case err != nil:
			yield(line{}, err)
		case !sealed:
			yield(line{}, failure(number, "the file stops before its seal; fetch it again"))
		}
	}
}

// mayFollowSeal reports whether the line may be one of those that a raffle adds, under a second seal.
func mayFollowSeal(value any) bool {
	switch value.(type) {
	case *pickLine, *settlementLine:
		return true
	}
	return false
}

func checkSeal(claimed, computed lottery.Seal) error {
	if claimed == computed {
		return nil
	}
	return fmt.Errorf("the file was changed: its seal is for %s, %s and the hash %.64q, but it has %d, %d and %q",
		lottery.Counted(claimed.Count, "line"), lottery.Counted(claimed.Draws, "draw"), claimed.Hash, computed.Count, computed.Draws, computed.Hash)
}

func parse(text []byte) (any, error) {
	var value any
	switch kind := gjson.GetBytes(text, "type").Str; kind {
	case typeDraw:
		return parseDraw(text)
	case typeCampaign:
		value = &campaignLine{}
	case typeMoments:
		value = &momentsLine{}
	case typeRules:
		value = &rulesLine{}
	case typeChange:
		value = &changeLine{}
	case typeGrant:
		value = &grantLine{}
	case typeEntrant:
		value = &entrantLine{}
	case typePick:
		value = &pickLine{}
	case typeSettlement:
		value = &settlementLine{}
	case typeSeal:
		value = &sealLine{}
	default:
		return nil, fmt.Errorf("%.20q is not a type of line in a proof", kind)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(value); err != nil {
		return value, fmt.Errorf("cannot read it: %.200s", err.Error())
	} else if decoder.InputOffset() != int64(len(text)) {
		return value, errors.New("something follows its JSON")
	}
	return value, nil
}
