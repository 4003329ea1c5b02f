package codes_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

const everyFile = `{mode: moments, time_zone: Europe/London, starts_at: "2100-01-01", duration: 300d, entry_codes: true,
	levels: [{level: default, max_draws: unlimited}], prizes: [{id: voucher, codes: true}, {id: car, listed: true}]}`

func TestADoubtfulFileIsAQuestionWhoseChoiceGivesTheWinnerCardAndPIN(t *testing.T) {
	t.Parallel()
	campaign := apptest.Start(t).Campaign(vouchers)
	file := []string{"Gift cards", "Card,PIN", "5045000012340001,0042", "5045000012349876,7310"}

	asked := importCodes(campaign, file...).Refused(http.StatusUnprocessableEntity, lottery.Invalid)

	require.JSONEq(t, `["column", 2, ["1", "2", "1+2", "1,2"]]`, asked.Get("question.[about,line,choices.#.value]").Raw)
	require.JSONEq(t, `{
		"id": 1, "added": 2, "duplicates": 0, "prize": "voucher", "column": "Card+PIN", "read": 2,
		"first": "5045000012340001 / 0042", "last": "5045000012349876 / 7310", "skipped_rows": 2,
		"skipped": [{"line": 1, "text": "Gift cards", "why": "title"}, {"line": 2, "text": "Card, PIN", "why": "header"}]
	}`, upload(campaign, http.MethodPost, "/prizes/voucher/codes?column=1%2B2", file...).Body)
	require.Equal(t, "5045000012340001 / 0042", campaign.Draw("ann").Get("award.code").String())
}

func TestADryRunAnswersAsTheImportDoesAndStoresNothing(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(everyFile)
	importCodes(campaign, "A-1").Expect(http.StatusOK)
	importEntryCodes(campaign, "A-1").Expect(http.StatusOK)
	stored := func() string {
		return fmt.Sprint(campaign.Read().Version, count(t, app, "imports"), count(t, app, "codes"),
			count(t, app, "code_pages"), count(t, app, "entry_codes"), count(t, app, "moment_pages"))
	}
	const shown = "[added,duplicates,total,prize,column,first,last,skipped]"

	for route, file := range map[string]string{
		"POST /prizes/voucher/codes": "code\nA-1\nA-2\nA-2\nA-3", "POST /entry-codes": "code\nA-1\nA-2\nA-2\nA-3",
		"PUT /prizes/car/moments": "2100-02-01 09:00\n2100-01-05 10:00",
	} {
		method, path, _ := strings.Cut(route, " ")
		before := stored()
		upload(campaign, method, path+"?dry_run", file).Expect(http.StatusUnprocessableEntity)

		dry := upload(campaign, method, path+"?dry_run=true", file).Expect(http.StatusOK)

		require.Equal(t, before, stored(), route)
		require.JSONEq(t, `[true]`, dry.Get("[dry_run,id,hash]").Raw)
		require.EqualValues(t, 2, dry.Get("added").Int()+dry.Get("total").Int())
		require.JSONEq(t, upload(campaign, method, path, file).Expect(http.StatusOK).Get(shown).Raw, dry.Get(shown).Raw)
	}
}

func TestTheListsOfImportsKeepEachFilesNameAndSender(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(everyFile)
	upload(campaign, http.MethodPost, "/prizes/voucher/codes?file_name=%E5%88%B8%00.csv", "A-1").Expect(http.StatusOK)
	upload(campaign, http.MethodPost, "/entry-codes?file_name=caps.txt", "E-1", "E-2").Expect(http.StatusOK)
	upload(campaign, http.MethodPut, "/prizes/car/moments?file_name=draft.txt", "2100-02-01 09:00").Expect(http.StatusOK)
	upload(campaign, http.MethodPut, "/prizes/car/moments?file_name=final.txt", "2100-02-02 09:00").Expect(http.StatusOK)

	for path, want := range map[string]string{
		"/prizes/voucher/imports": `[["券\ufffd.csv", "ops", 1, 0]]`,
		"/entry-codes/imports":    `[["caps.txt", "ops", 2, 0]]`,
		"/prizes/car/imports":     `[["final.txt", "ops", 1, 0]]`,
	} {
		require.JSONEq(t, want, campaign.Admin(http.MethodGet, path, "").Get("items.#.[file_name,author,added,withdrawn]").Raw)
	}
}

func TestAnUploadThatIsStillArrivingHoldsUpNoOtherAndAddsNothingIfItBreaksOff(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(vouchers)
	body, sender := io.Pipe()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, app.URL+"/v1/shop/admin/campaigns/"+campaign.ID+"/prizes/voucher/codes", body)
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+apptest.AdminKey)
	ended := make(chan error)
	go func() {
		_, err := http.DefaultClient.Do(request) //nolint:bodyclose // There is no answer.
		ended <- err
	}()
	_, err = io.WriteString(sender, strings.Join(numbered("SLOW", 20_000), "\n"))
	require.NoError(t, err)

	requireImported(t, importCodes(campaign, "A-1"), 1, 0)

	sender.CloseWithError(io.ErrUnexpectedEOF)
	require.Error(t, <-ended)
	requireImported(t, importCodes(campaign, "SLOW-20000"), 1, 0)
	require.Equal(t, 2, count(t, app, "codes"))
}
