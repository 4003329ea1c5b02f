package sheet

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"tombola/lottery"
)

// A watcher looks at a cell of a column that is not read, and returns a question if it
// bears on its row. It is shown the first row, and then each cell that differs from the one above.
type watcher func(r, above row, column int) error

// each visits the rows to import, and reports the others. The watcher gets the columns that are not read.
func (t *table) each(reads []int, watch watcher, visit func(row) error) error {
	passed, wanted, err := t.filter()
	if err != nil {
		return err
	}
	passed = append(passed, reads...)
	var above row
	for r, err := range t.rows.filled {
		switch {
		case err != nil:
			return err
		case r.Line < t.header.Line:
			t.skip(r, "title")
		case r.Line == t.header.Line:
			t.skip(r, "header")
		case r.Hidden && t.options.Hidden == skip:
			t.skip(r, "hidden")
		case !wanted(r):
			t.skip(r, "where")
		case r.Hidden && t.options.Hidden != keep:
			return t.ask(AboutHidden, r, r.String(), "is in a row that is hidden or filtered out", choicesOf("hidden", skip, keep)...)
		default:
			before := t.report.Count
			if err := visit(r); err != nil {
				return err
			} else if t.report.Count == before {
				continue // Nothing was taken from the row.
			}
			for column := range max(len(r.Cells), len(above.Cells)) {
				if r.at(column) != above.at(column) && !slices.Contains(passed, column) {
					if err := watch(r, above, column); err != nil {
						return err
					}
				}
			}
			above = row{Line: r.Line, Cells: append(above.Cells[:0], r.Cells...)}
		}
	}
	return nil
}

// eachCounted is [table.each] for rows that stand for as many as a column says, or
// for one if that is -1. It asks about any other column that looks like quantities.
func (t *table) eachCounted(reads []int, quantity int, watch watcher, visit func(r row, n int64) error) error {
	suspects := only(filledColumns(t.body()), func(column int) bool {
		values := valuesIn(t.body(), column)
		small := all(values, func(text string) bool { return isNumber(text) && len(text) <= 3 })
		return namesQuantity(t.header.at(column)) || quantity < 0 && small && !countsRows(values)
	})
	watchAll := func(r, above row, column int) error {
		if text := r.at(column); text != "" && text != "1" && slices.Contains(suspects, column) {
			return t.askAboutColumn(AboutQuantity, r, column, "may be a quantity", choicesOf("quantity", numberOf(column)))
		}
		return watch(r, above, column)
	}
	return t.each(append(reads, quantity), watchAll, func(r row) error {
		if quantity < 0 {
			return visit(r, 1)
		}
		n, err := strconv.ParseUint(strings.TrimSuffix(width.Fold.String(r.at(quantity)), ".0"), 10, 31)
		if err != nil {
			return t.refuse(r, r.String(), lottery.NewError(lottery.Invalid, "row_without_quantity", "has no whole number in column %q; correct it", shorten(t.label(quantity))))
		} else if n == 0 {
			t.skip(r, "empty")
			return nil
		}
		return visit(r, int64(n))
	})
}

// changesGroup reports whether a row has another label than the one above, in a column that
// sorts the rows into a few groups, as a status does in any language. A blank is a label too.
func (t *table) changesGroup(r, above row, column int) bool {
	const few = 4
	isLabel := func(text string) bool {
		return text == "0" || text == "1" || !isID(text) && strings.Count(text, " ") <= 1
	}
	if _, known := t.sorting[column]; !known {
		labels := mapped(t.body(), func(r row) string { return r.at(column) })
		t.sorting[column] = all(labels, isLabel) && distinct(mapped(labels, fold)) <= min(few, len(labels)-1)
	}
	text, previous := r.at(column), above.at(column)
	return t.sorting[column] && isLabel(text) && !sameName(text, previous)
}

// filter returns the columns that the options account for, and the test of the where option.
func (t *table) filter() (passed []int, wanted func(row) bool, err error) {
	if t.options.Ignore != "" {
		if passed, err = t.columns("ignore", t.options.Ignore, ","); err != nil {
			return nil, nil, err
		}
	}
	if t.options.Where == "" {
		return passed, func(row) bool { return true }, nil
	}
	name, value, _ := strings.Cut(t.options.Where, "=")
	column, err := t.column("where", name)
	value = trim(value)
	return append(passed, column), func(r row) bool { return strings.EqualFold(r.at(column), value) }, err
}

// askAboutColumn adds to the choices that of ignoring the column.
func (t *table) askAboutColumn(about About, r row, column int, problem string, choices []Choice) error {
	ignore := strings.TrimPrefix(t.options.Ignore+","+numberOf(column), ",")
	return t.ask(about, r, r.at(column), "in column "+quote(t.label(column))+" "+problem,
		append(choices, Choice{Option: "ignore", Value: ignore, Label: shorten(t.header.at(column))})...)
}

// askAboutFilter asks whether the column says which rows to read. It offers no choice that would replace the user's own filter.
func (t *table) askAboutFilter(about About, r row, column int, problem string) error {
	if t.options.Where != "" {
		return t.askAboutColumn(about, r, column, problem+" (if so, correct the file, since the where option takes only one column)", nil)
	}
	return t.askAboutColumn(about, r, column, problem, t.whereChoices(r, column))
}

// whereChoices offers each value that the column has in the head or in r.
func (t *table) whereChoices(r row, column int) (choices []Choice) {
	const most = 8
	for _, r := range append(slices.Clone(t.body()), r) {
		choice := Choice{Option: "where", Value: numberOf(column) + "=" + r.at(column)}
		if len(choices) < most && len(r.at(column)) <= MaxValueBytes && !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	return choices
}
