package lottery_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/lottery"
)

func TestCommonSpellingsOfATimeAgree(t *testing.T) {
	for _, text := range []string{
		"2027-03-01T21:00:00+08:00", "2027-03-01t13:00:00z", "2027-03-01 13:00 UTC", "2027-03-01 08:00:00 -0500",
		"2027-03-01 18:30 GMT+5:30", "2027-03-01 21:00:00", "2027-03-01T21:00:00.0009", "2027/3/1 21:00", "2027.03.01 9:00 PM",
		"1 Mar 2027 21:00", "March 1, 2027, 9:00pm", "2027年3月1日 21:00", "2027-02-28T24:00-13",
	} {
		got := definitionWith(t, "starts_at: "+text+"\ntime_zone: Asia/Shanghai")
		require.Equal(t, time.Date(2027, 3, 1, 13, 0, 0, 0, time.UTC), got.StartsAt, text)
	}
}

func TestABareDateCoversItsWholeDay(t *testing.T) {
	for _, day := range []struct {
		zone, date, start string
		hours             int
	}{
		{"America/New_York", "2027-03-01", "2027-03-01T05:00:00Z", 24},
		{"America/New_York", "2027-03-14", "2027-03-14T05:00:00Z", 23},
		{"America/New_York", "2027-11-07", "2027-11-07T04:00:00Z", 25},
		{"America/Sao_Paulo", "2018-11-04", "2018-11-04T03:00:00Z", 23}, // midnight was skipped
		{"America/Havana", "2020-11-01", "2020-11-01T04:00:00Z", 25},    // midnight came twice
	} {
		got := definitionWith(t, "time_zone: "+day.zone+"\nstarts_at: "+day.date+"\nends_at: "+day.date)
		require.Equal(t, day.start, got.StartsAt.Format(time.RFC3339), day)
		require.Equal(t, day.hours, int(got.EndsAt.Sub(got.StartsAt).Hours()), day)
	}
}

func TestUnclearTimesAreRefused(t *testing.T) {
	const newYork = "time_zone: America/New_York\n"
	for fields, want := range map[string]string{
		"starts_at: 2027-03-01 09:00:00":              "starts_at: \"2027-03-01 09:00:00\" has no offset",
		"ends_at: 2027-03-01":                         "set time_zone",
		"ends_at: 0001-01-01T00:00:00Z":               "the year 1 is out of range",
		"ends_at: 2201-01-01T00:00:00Z":               "the year 2201 is out of range",
		newYork + "ends_at: 2027-03-14 02:30":         "skip it",
		newYork + "ends_at: 2027-11-07 01:30":         "show it twice",
		newYork + "ends_at: 01/02/2027":               "year first",
		newYork + "ends_at: 2027-02-30":               "not a clear date",
		newYork + "ends_at: 2027-02-03 13:00 am":      "not a clear date",
		newYork + "ends_at: 2027-02-03 09:00 CST":     "not a clear date",
		"time_zone: Local":                            "time_zone:",
		"time_zone: localtime":                        "time_zone:",
		"time_zone: Mars/Base\nstarts_at: 2027-03-01": "time_zone:",
	} {
		requireOneFault(t, fields, want)
	}
}

func FuzzParseTime(f *testing.F) {
	f.Add("2027-03-14 02:30")
	f.Add("March 1, 2027, 9:00:01.5pm GMT+5:30")
	zone := lottery.Definition{TimeZone: "America/New_York"}.Location()
	f.Fuzz(func(t *testing.T, text string) {
		first, err := lottery.ParseTime(text, zone)
		if err != nil || first.Year() < lottery.MinYear || first.Year() > lottery.MaxYear {
			return
		}
		second, err := lottery.ParseTime(first.Format(time.RFC3339Nano), nil)
		require.NoError(t, err)
		require.Equal(t, first, second)
	})
}
