package sheet

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	firstSheet  = "Sheet1" // of every new excelize file
	textFormat  = 49       // Excel's built-in "@"
	columnWidth = 24
)

// NewXLSX returns a writer of a workbook in which every cell is text. Rows past
// Excel's limit go on further sheets, each under the header: "name (2)" and so
// on. The rows wait in a temporary file, and w gets nothing before Flush.
func NewXLSX(w io.Writer, name string, header ...string) (Writer, error) {
	return newXLSX(w, name, header, excelize.TotalRows)
}

func newXLSX(w io.Writer, name string, header []string, sheetRows int) (Writer, error) {
	x := &xlsxWriter{file: excelize.NewFile(), name: name, header: slices.Clone(header), sheetRows: sheetRows}
	// Left to itself, excelize zips the whole workbook into memory first.
	x.file.SetZipWriter(func(io.Writer) excelize.ZipWriter { return zip.NewWriter(w) })
	var err error
	x.style, err = x.file.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err = errors.Join(err, x.file.SetSheetName(firstSheet, name)); err == nil {
		err = x.startSheet()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("start a workbook: %w", err), x.Close())
	}
	return x, nil
}

type xlsxWriter struct {
	file      *excelize.File
	name      string
	header    []string
	style     int
	sheetRows int

	stream       *excelize.StreamWriter
	sheets, rows int
	values       []any
}

// sheetName names the nth sheet of a table, from 1.
func sheetName(name string, n int) string {
	if n == 1 {
		return name
	}
	return fmt.Sprintf("%s (%d)", name, n)
}

func (x *xlsxWriter) startSheet() (err error) {
	x.sheets, x.rows = x.sheets+1, 0
	name := sheetName(x.name, x.sheets)
	if _, err = x.file.NewSheet(name); err != nil {
		return err
	}
	if x.stream, err = x.file.NewStreamWriter(name); err != nil {
		return err
	}
	if err = x.stream.SetColWidth(1, max(len(x.header), 1), columnWidth); err != nil {
		return err
	}
	return x.Write(x.header...)
}

func (x *xlsxWriter) Write(cells ...string) error {
	if x.rows == x.sheetRows {
		if err := errors.Join(x.stream.Flush(), x.startSheet()); err != nil {
			return fmt.Errorf("start sheet %d: %w", x.sheets, err)
		}
	}
	x.rows++
	x.values = x.values[:0]
	for _, text := range cells {
		x.values = append(x.values, excelize.Cell{StyleID: x.style, Value: cellValue(text)})
	}
	return x.stream.SetRow("A"+strconv.Itoa(x.rows), x.values)
}

// cellValue splits text that looks like xlsx's own escapes into runs that do
// not, because excelize misspells two that overlap, as in _x0041_x0042_.
func cellValue(text string) any {
	if !strings.Contains(text, "_x") {
		return text
	}
	var runs []excelize.RichTextRun
	for run := range strings.SplitAfterSeq(text, "_") {
		runs = append(runs, excelize.RichTextRun{Text: run})
	}
	return runs
}

func (x *xlsxWriter) Flush() error {
	if err := x.stream.Flush(); err != nil {
		return err
	}
	return x.file.Write(io.Discard) // the zip writer has the real destination
}

func (x *xlsxWriter) Close() error { return x.file.Close() }
