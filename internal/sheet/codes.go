package sheet

import (
	"regexp"
	"slices"
	"strings"
)

// voucherJoint stands between the parts of a voucher code, such as a card's number and its PIN.
const voucherJoint = " / "

// CodeOptions are the options for a file of codes.
type CodeOptions struct {
	Options
	Unlike string `query:"unlike" doc:"What to do with a value that does not look like the other codes: keep or skip."`
}

// ReadCodes returns the voucher codes in a file.
func ReadCodes(file File, options CodeOptions) (*List[string], error) {
	return readCodes(file, options, voucherJoint)
}

// ReadEntryCodes is [ReadCodes], but joins columns with a space, which players need not type.
func ReadEntryCodes(file File, options CodeOptions) (*List[string], error) {
	return readCodes(file, options, " ")
}

func readCodes(file File, options CodeOptions, joint string) (*List[string], error) {
	if err := checkOption("unlike", options.Unlike, keep, skip); err != nil {
		return nil, err
	}
	list := &List[string]{decode: func(line string) string { return line }}
	mayBeData := func(r row) bool { return isCodeData(r) || r.has(isCodelike) }
	return list.orClose(read(file, options.Options, &list.Report, mayBeData, func(t *table) error {
		codes, err := t.findCodes(options.Unlike == keep)
		if err != nil {
			return err
		}
		c := codeReader{table: t, list: list, unlike: options.Unlike, joint: joint, codes: codes, looks: map[int]*look{}}
		return c.read()
	}))
}

// A codeReader reads the codes of one table.
type codeReader struct {
	*table
	list          *List[string]
	unlike, joint string
	// codes holds the columns of each code on a row.
	codes [][]int
	looks map[int]*look
	// width is how many cells a row may have, if the column was chosen by the head.
	width int
	// alone is set if one row has all the codes, so that no neighbour shows what they are like.
	alone bool
}

func (c *codeReader) read() error {
	body, columns := c.body(), slices.Concat(c.codes...)
	for _, column := range columns {
		c.looks[column] = lookOf(valuesIn(body, column))
	}
	c.alone = len(body) == 1 && len(c.head) < topRows
	c.report.Column = strings.Join(mapped(c.codes, c.labels), ",")
	// In text, a stray separator makes a row wider than most. A sheet's rows end at their last value.
	widths := append(mapped(body, func(r row) int { return len(r.Cells) }), 0)
	if slices.Sort(widths); c.sheet == "" {
		widths = widths[:len(widths)/2+1]
	}
	c.width = max(slices.Max(widths), len(c.header.Cells))
	return c.each(columns, c.watchForUse(), c.readRow)
}

func (c *codeReader) readRow(r row) error {
	column := c.codes[0][0]
	isCode := func(text string) bool { return isCodelike(text) && c.looks[column].fits(shapeOf(text)) }
	switch {
	case c.unlike == skip:
	case c.options.Column == "" && len(r.Cells) > c.width && slices.Max(r.filled()) >= c.width:
		return c.ask(AboutColumn, r, r.String(), "has more columns than the other lines", choicesOf("column", numberOf(column))...)
	case len(c.codes) == 1 && len(r.Cells) <= column && r.has(isCode):
		return c.ask(AboutUnlike, r, r.String(), "looks like a code in the wrong column", choicesOf("unlike", skip)...)
	}
	empty := true
	for _, columns := range c.codes {
		if slices.ContainsFunc(columns, func(column int) bool { return r.at(column) != "" }) {
			empty = false
			if err := c.readCode(r, columns); err != nil {
				return err
			}
		}
	}
	if empty {
		c.skip(r, "empty")
	}
	return nil
}

func (c *codeReader) readCode(r row, columns []int) error {
	for _, column := range columns {
		doubt := c.doubt(r.at(column), column)
		if doubt != "" && c.unlike == skip {
			c.skip(r, "unlike")
			return nil
		} else if r.at(column) == "" {
			return c.ask(AboutUnlike, r, r.String(), "lacks a part of its code", choicesOf("unlike", skip)...)
		} else if err := c.checkExact(r, column); err != nil {
			return err
		} else if doubt != "" && c.unlike != keep {
			return c.ask(AboutUnlike, r, r.at(column), doubt, choicesOf("unlike", skip, keep)...)
		}
	}
	code := r.join(columns, c.joint)
	if err := c.checkText(r, code); err != nil {
		return err
	}
	return c.list.add(c.table, r, code, code)
}

// dividers set a code apart from the next one, or from the text around it.
const dividers = `,;:|，；：、'"‘“([<`

// grouped matches one code that has gaps: its groups are short and plain, as on a gift card.
var grouped = regexp.MustCompile(`^[\pL\d_-]{1,5}(?:\pZ(?:[\pL\d_-]{1,5}|\d{6}))*\pZ[\pL\d_-]{1,5}$`)

// doubt says why text may not be a code, if it may not.
func (c *codeReader) doubt(text string, column int) string {
	s, look := shapeOf(text), c.looks[column]
	hasGaps := s.spaces > 0 || s.punctuation > 0 && strings.ContainsAny(text, dividers) && !strings.Contains(text, "://")
	// A file's only value has no neighbour to show that three parts are one code.
	mayBeSeveral := c.alone && s.letter && !strings.Contains(text, "://") && s.spaces+strings.Count(text, "/") > 1
	switch {
	case !look.fits(s):
		return "does not look like the other codes"
	case text == c.header.at(column):
		return "repeats the header"
	case !s.digit && isFiller(text), c.alone && c.header.Line == 0 && !s.digit && isWordy(text):
		return "is a word, and may not be a code"
	case hasGaps && !grouped.MatchString(text), mayBeSeveral:
		return "holds more than a code, and one winner would get all of it; put each code alone on its line"
	}
	look.latest = s
	return ""
}

// watchForUse asks about a column that says "used", or that sets some rows apart: by
// a few labels, under a header such as "status", or by a tick or a date that others lack.
func (c *codeReader) watchForUse() watcher {
	status, used := c.header.where(namesStatus), c.header.where(saysUsed)
	return func(r, above row, column int) error {
		text, previous := r.at(column), above.at(column)
		showsUse := !isNumber(text) && saysUsed(text) || slices.Contains(used, column) && (text == "1" || isTick(text))
		sparse := (text == "" || previous == "") && (c.header.Line > 0 && c.header.at(column) == "" || isDate(text+previous))
		setsApart := sparse || column < c.width && c.changesGroup(r, above, column) || slices.Contains(status, column) || isTick(text) || isTick(previous)
		if showsUse || above.Line > 0 && setsApart {
			return c.askAboutFilter(AboutUsed, r, column, "may tell used codes from unused ones")
		}
		return nil
	}
}
