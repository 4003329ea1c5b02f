package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tombola/lottery"
)

// MaxFileBytes bounds the config file.
const MaxFileBytes = 4 << 20

// readFile stops one byte past [MaxFileBytes], for [ParseDocument] to refuse.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("reading the config: %w", err)
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, MaxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("reading the config: %w", err)
	}
	return text, nil
}

// ParseDocument parses the one YAML or JSON document in a file's bytes, which
// are UTF-8, or UTF-16 with a byte-order mark.
func ParseDocument(text []byte) (*yaml.Node, error) {
	if len(text) > MaxFileBytes {
		return nil, lottery.Errorf(lottery.TooLarge, "the file is over %d MiB; create some campaigns through the API instead", MaxFileBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil || !utf8.Valid(text) || bytes.Contains(text, []byte{0}) {
		return nil, lottery.Errorf(lottery.Malformed, "the file is not UTF-8 text; save it as UTF-8")
	}
	if json.Valid(text) {
		return lottery.ParseJSON(text)
	}
	return parseYAML(text)
}

func parseYAML(text []byte) (*yaml.Node, error) {
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, lottery.Errorf(lottery.Malformed, "the file is empty; write it, or check that it was saved whole")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(err, text)
		case document.Content[0].ShortTag() == "!!null":
			// A stray --- holds nothing that could be lost.
		case root != nil:
			return nil, lottery.Errorf(lottery.Malformed, "line %d: a second YAML document starts here; remove the --- and join the two", document.Line)
		default:
			root = document.Content[0]
		}
	}
}

// The parser quotes an unknown anchor, which may be a secret that starts with *.
var unknownAnchor = regexp.MustCompile(`unknown anchor '.*' referenced`)

// syntaxHints name the usual causes of errors that the parser words obscurely.
var syntaxHints = []struct {
	sign *regexp.Regexp
	hint string
}{
	{regexp.MustCompile(`(?m)^ *\t`), "indent with spaces, not tabs"},
	{regexp.MustCompile(`[{\[][^\n"']*\$\{`), `inside { } or [ ], write "${NAME}" in quotes`},
	{regexp.MustCompile(`(?m)(^ *|[:-])\x{A0}`), "replace the no-break spaces with plain ones"},
	{regexp.MustCompile("(?m)^```"), "remove the ``` lines"},
}

func syntaxError(err error, text []byte) error {
	parts := []string{unknownAnchor.ReplaceAllString(strings.TrimPrefix(err.Error(), "yaml: "),
		"an alias has no anchor before it; put text that starts with * in quotes")}
	for _, cause := range syntaxHints {
		if cause.sign.Match(text) {
			parts = append(parts, cause.hint)
		}
	}
	return lottery.Errorf(lottery.Malformed, "not valid YAML: %s", strings.Join(parts, "; "))
}
