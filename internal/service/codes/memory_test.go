package codes_test

import (
	"archive/zip"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

// BenchmarkUploadMemory reports how far uploads raise the peak RSS of the service. It needs Linux.
func BenchmarkUploadMemory(b *testing.B) {
	const codes, entryCodes, moments = "POST /prizes/voucher/codes", "POST /entry-codes", "PUT /prizes/car/moments"
	for _, c := range []struct {
		name, route string
		uploads     int
		file        func() string
	}{
		{"CSV of 200 MiB", codes, 1, largeCSV},
		{"eight CSVs of 200 MiB", codes, 8, largeCSV},
		{"compressed workbook", codes, 1, compressedWorkbook},
		{"entry codes of 200 MiB", entryCodes, 1, largeCSV},
		{"five million moments", moments, 1, func() string { return strings.Repeat("2100-02-01 09:00\n", 5*million) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			app, file := apptest.Start(b), c.file()
			campaign := app.Campaign(everyFile)
			method, path, _ := strings.Cut(c.route, " ")
			before := peakMB(b, app)
			for b.Loop() {
				replies := apptest.AtOnce(c.uploads, func(int) apptest.Reply { return send(app, method, campaign.ID+path, file) })
				for _, reply := range replies {
					require.Equal(b, http.StatusOK, reply.Status, reply.Body)
				}
			}
			b.ReportMetric(peakMB(b, app)-before, "MB-added")
			b.ReportMetric(float64(len(file))/1e6, "MB-file")
		})
	}
}

// send has no timeout, since an upload may wait for seven others.
func send(app *apptest.App, method, path, file string) apptest.Reply {
	request, _ := http.NewRequest(method, app.URL+"/v1/"+app.Tenant+"/admin/campaigns/"+path, strings.NewReader(file))
	request.Header.Set("Authorization", "Bearer "+app.Own(apptest.AdminKey))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return apptest.Reply{Body: err.Error()}
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return apptest.Reply{Status: response.StatusCode, Body: string(body)}
}

func peakMB(b *testing.B, app *apptest.App) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", app.PID()))
	require.NoError(b, err)
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	_, err = fmt.Sscan(peak, &kibibytes)
	require.NoError(b, err)
	return kibibytes * 1024 / 1e6
}

// largeCSV has 2.5 million codes, each with a date and a note.
func largeCSV() string {
	var file strings.Builder
	file.WriteString("code,expires,note\n")
	for file.Len() < 200<<20 {
		file.WriteString(rand.Text()[:20] + "," + time.DateOnly + ",Ten off any order of fifty or more in the spring sale\n")
	}
	return file.String()
}

// compressedWorkbook has a million shared texts of 250 characters, which unzip to 300 MB.
func compressedWorkbook() string {
	var file strings.Builder
	archive := zip.NewWriter(&file)
	part := func(name, start, each, end string) {
		w, _ := archive.Create(name) // Nothing fails in memory.
		_, _ = io.WriteString(w, start)
		for i := 0; each != "" && i < million; i++ {
			fmt.Fprintf(w, each, i)
		}
		_, _ = io.WriteString(w, end)
	}
	part("_rels/.rels", `<Relationships><Relationship Id="a" Type="x/officeDocument" Target="book.xml"/>`, "", "</Relationships>")
	part("_rels/book.xml.rels", `<Relationships><Relationship Id="a" Type="x/worksheet" Target="sheet.xml"/>`+
		`<Relationship Id="b" Type="x/sharedStrings" Target="texts.xml"/>`, "", "</Relationships>")
	part("book.xml", `<workbook><sheets><sheet name="Codes" id="a"/></sheets>`, "", "</workbook>")
	part("texts.xml", "<sst>", "<si><t>%0250d</t></si>", "</sst>")
	part("sheet.xml", "<worksheet><sheetData>", `<row><c t="s"><v>%d</v></c></row>`, "</sheetData></worksheet>")
	_ = archive.Close()
	return file.String()
}
