package sheet

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"tombola/internal/sheet/xlsx"
	"tombola/lottery"
)

func encoded(as encoding.Encoding, text string) string {
	out, err := as.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return out
}

func gbk(text string) string     { return encoded(simplifiedchinese.GBK, text) }
func western(text string) string { return encoded(charmap.Windows1252, text) }

// optionsOf sets options by their names in the API, as in "column=2".
func optionsOf[T any](settings []string) (options T) {
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
			if field.Tag.Get("query") == name && name != "" {
				reflect.ValueOf(&options).Elem().FieldByIndex(field.Index).SetString(value)
			}
		}
	}
	return options
}

func valuesOf[T any](list *List[T], err error) (values []T, _ error) {
	if err != nil {
		return nil, err
	}
	defer list.Close()
	for value, err := range list.All() {
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

func codesIn(file string, settings ...string) ([]string, error) {
	return valuesOf(ReadCodes(strings.NewReader(file), optionsOf[CodeOptions](settings)))
}

func requireRefused(t *testing.T, err error, code lottery.Code, mentions ...string) {
	t.Helper()
	require.Equal(t, code, lottery.CodeOf(err), "error: %v", err)
	for _, text := range mentions {
		require.ErrorContains(t, err, text)
	}
}

// requireAsked checks that err is a question that offers the answer, if there is one, and names its option.
func requireAsked(t *testing.T, err error, about About, line int, answer string) {
	t.Helper()
	question, asked := errors.AsType[*Question](err)
	require.True(t, asked, "error: %v", err)
	requireRefused(t, err, lottery.Invalid)
	require.Equal(t, fmt.Sprint(about, line), fmt.Sprint(question.About, question.Line), "error: %v", err)
	if option, _, ok := strings.Cut(answer, "="); ok {
		var offered []string
		for _, choice := range question.Choices {
			offered = append(offered, choice.Option+"="+choice.Value)
		}
		require.Contains(t, offered, answer)
		require.ErrorContains(t, err, "the "+option+" option")
	}
}

var sameCodes = map[string]string{
	"plain":                    "00123\nAB12\n",
	"no last line end":         "00123\nAB12",
	"CRLF":                     "code\r\n00123\r\nAB12\r\n",
	"CR":                       "code\r00123\rAB12\r",
	"byte-order mark":          "\ufeffcode\n00123\nAB12\n",
	"UTF-16LE":                 encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "兑换码\t面值\r\n00123\t5\r\nAB12\t5\r\n"),
	"UTF-16BE":                 encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "00123\nAB12\n"),
	"GBK header":               gbk("兑换码\n00123\nAB12\n"),
	"GBK columns":              gbk("2027年春季活动\n序号,券码,备注\n1,00123,满百减五\n2,AB12,\n"),
	"GBK title alone":          gbk("2027年春季优惠券\n00123\nAB12\n"),
	"Windows-1252 title":       western("Bons de réduction\n00123\nAB12\n"),
	"Windows-1252 header":      western("Numéro\n00123\nAB12\n"),
	"Swedish header":           "Löpnr;Kupong\n1;00123\n2;AB12\n",
	"Russian header":           "Промокод\n00123\nAB12\n",
	"header in capitals":       "NR,KOD\n1,00123\n2,AB12\n",
	"semicolons":               "value;Code\n5,50;00123\n1,25;AB12\n",
	"bars":                     "n|kod\n1|00123\n2|AB12\n",
	"tabs and an empty cell":   "a\tb\tcode\n1\t\t00123\n2\t\tAB12\n",
	"sep line":                 "sep=:\ncode:value\n00123:5\nAB12:5\n",
	"quotes and spaces":        "\"id\", \"code\" \n1, \" 00123\" \n2,\u00a0AB12\u200b\n",
	"zeros kept by formula":    "code\n=\"00123\"\n\"=\"\"AB12\"\"\"\n",
	"blank rows":               "\n,,\ncode,,\n00123,,\n  \n,,\nAB12,,\n,,\n",
	"title and header":         "Spring draw, batch 2\n\nVoucher Code *\n00123\nAB12\n",
	"title like a header":      "Voucher codes\nid,kupong\n1,00123\n2,AB12\n",
	"title alone":              "Spring draw 2027\n00123\nAB12\n",
	"details above":            "Exported by,ops\nRows,2\n\nid,code,value\n1,00123,5\n2,AB12,5\n",
	"header in two languages":  "兑换码\nCode\n00123\nAB12\n",
	"header word in the data":  "id,prize,code\n1,voucher,00123\n2,phone,\n3,code,AB12\n",
	"notes over several lines": "code,note\n00123,\"one\ntwo\"\nAB12,\"Gold\" 5\" disc\n",
	"only the second column":   ",00123\n,AB12\n",
	"code fence":               "```csv\n00123\nAB12\n```\n",
	"row numbers":              "Serial,Licence\n5001,00123\n5002,AB12\n",
	"no header, extra columns": "1,00123,B2027,25.00,2027-12-31,ann@shop.example\n2,AB12,B2027,10.00,2027-06-30,bob@shop.example\n",
	"amounts of any spelling":  "code,value,cost\n00123,10,5.5E+00\nAB12,1250,1E+01\n",
	"round amounts":            "code,value,points\n00123,1000,125\nAB12,2500,250\n",
	"the name of the voucher":  "Voucher,Code,Gift card\nTen off,00123,25\nTen off,AB12,25\n",
	"a status that all share":  "code,status\n00123,new\nAB12,new\n",
}

func TestOrdinaryFilesNeedNoOption(t *testing.T) {
	t.Parallel()
	for name, file := range sameCodes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			codes, err := codesIn(file)
			require.NoError(t, err)
			require.Equal(t, []string{"00123", "AB12"}, codes)
		})
	}
}

func TestColumnsThatSetNoRowApartNeedNoOption(t *testing.T) {
	t.Parallel()
	codes, err := codesIn(`n,code,value,expires,batch,note
1,AB12,1,2027-06-30,May,
2,CD34,5,2027-06-30,May,Printed on the poster
3,EF56,1,2027-12-31,MAY,`)

	require.NoError(t, err)
	require.Equal(t, []string{"AB12", "CD34", "EF56"}, codes)
}

func TestAListOfLikeCodesIsTakenWhole(t *testing.T) {
	t.Parallel()
	for _, list := range []string{
		"00123|0123|123|123", "123|00123|12345678901234567890|0123", "12E45|1234E567|1E567", "ONLY", "WELCOME|SPRING|LUCKY",
		"apple|pear|plum", "abc123|ABC123", "QWERTYUI|AB12CD34|ZX98CV76|PL55OK44", "CODE1|CODE2", "CODE-A|CODE-B",
		"VOUCHER1|VOUCHER10|VOUCHER11|VOUCHER1000", "Summer1|Summer2", "AB12 CD34|EF56 GH78", "6001 0000 1111 2222", "3782 822463 10005|3714 496353 98431", "新年快乐|恭喜发财",
		"优惠券A001|优惠券A002", "-AB1|+CD2", "SAVE5|TOTAL10", "https://shop.example/r?c=9", "https://shop.example/r?c=9|https://shop.example/r?c=10",
	} {
		t.Run(list, func(t *testing.T) {
			t.Parallel()
			codes, err := codesIn(strings.ReplaceAll(list, "|", "\n"))
			require.NoError(t, err)
			require.Equal(t, strings.Split(list, "|"), codes)
		})
	}
}

func TestGeneratedCodesAreTakenWholeAndANoteAmongThemIsNot(t *testing.T) {
	t.Parallel()
	const digits, upper, lower = "0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz"
	random := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []string{digits, upper, lower, digits + upper, digits + lower, digits + "abcdef", digits + upper + lower + "-_"} {
		for _, pattern := range []string{"********", "****-****-****", "SPRING-******", "**** **** ****", strings.Repeat("*", 32)} {
			codes := make([]string, 500)
			for i := range codes {
				codes[i] = strings.Map(func(r rune) rune {
					if r == '*' {
						return rune(alphabet[random.IntN(len(alphabet))])
					}
					return r
				}, pattern)
			}
			file := "Kupong\n" + strings.Join(codes, "\n")

			got, err := codesIn(file, "header=1")
			require.NoError(t, err, pattern)
			require.Equal(t, codes, got)
			for _, note := range []string{"Total", "500", "Valid until 31 December 2027", codes[0][:5]} {
				_, err = codesIn(file+"\n"+note, "header=1")
				requireAsked(t, err, AboutUnlike, 502, "unlike=skip")
			}
			if got, err = codesIn(file); err != nil {
				requireAsked(t, err, AboutHeader, 1, "header=1")
			} else {
				require.Equal(t, codes, got, "the header is never a code, nor a code the header")
			}
		}
	}
}

func TestADoubtfulFileAsksAQuestionThatItsChoicesAnswer(t *testing.T) {
	t.Parallel()
	const keys, both = "K7PD-22XQ\nM3VA-90LB\n", "K7PD-22XQ|M3VA-90LB"
	const cards = "Card,PIN\n5045000012340001,0042\n5045000012349876,7310\n"
	for name, c := range map[string]struct {
		file         string
		about        About
		line         int
		answer, want string
	}{
		"note below":           {keys + "\nGood until May.", AboutUnlike, 4, "unlike=skip", both},
		"note in Chinese":      {"券码\n" + keys + "请勿外传", AboutUnlike, 4, "unlike=skip", both},
		"names between":        {"Tetris\nK7PD-22XQ\nAsteroids\nM3VA-90LB", AboutUnlike, 3, "unlike=skip", both},
		"pins between":         {"5045000012340001\n4200\n5045000012349876\n7310", AboutUnlike, 2, "unlike=skip", "5045000012340001|5045000012349876"},
		"placeholder":          {"AB12\nNULL\nCD34", AboutUnlike, 2, "unlike=skip", "AB12|CD34"},
		"total like a code":    {"AB123\nCD345\nTOTAL", AboutUnlike, 3, "unlike=skip", "AB123|CD345"},
		"placeholder first":    {"None\n" + keys, AboutUnlike, 1, "unlike=skip", both},
		"rule and count":       {" code\n------\n" + keys + "(2 rows)", AboutUnlike, 2, "unlike=skip", both},
		"repeated header":      {"code\nab12\ncode\ncd34", AboutUnlike, 3, "unlike=skip", "ab12|cd34"},
		"code of another kind": {keys + "VIP2027", AboutUnlike, 3, "unlike=keep", both + "|VIP2027"},
		"all on one line":      {"K7PD-22XQ M3VA-90LB", AboutUnlike, 1, "unlike=keep", "K7PD-22XQ M3VA-90LB"},
		"two on each line":     {"K7PD22、M3VA90\nA7PD22、B3VA90", AboutUnlike, 1, "unlike=keep", "K7PD22、M3VA90|A7PD22、B3VA90"},
		"note beside a code":   {"code\nK7PD-22XQ\nM3VA-90LB (gone)", AboutUnlike, 3, "unlike=skip", "K7PD-22XQ"},
		"numbered list":        {"1. AB12\n2. CD34", AboutUnlike, 1, "unlike=keep", "1. AB12|2. CD34"},
		"labels":               {"Moon Golf K7PD-22XQ\nSky Race M3VA-90LB", AboutUnlike, 1, "unlike=keep", "Moon Golf K7PD-22XQ|Sky Race M3VA-90LB"},
		"apostrophes":          {"'0012\n'0034", AboutUnlike, 1, "unlike=keep", "'0012|'0034"},
		"brackets":             {"[AB12]\n[CD34]", AboutUnlike, 1, "unlike=keep", "[AB12]|[CD34]"},
		"labels with no space": {"Key:AB12\nKey:CD34", AboutUnlike, 1, "unlike=keep", "Key:AB12|Key:CD34"},
		"slashes on one line":  {"AB12/CD34/EF56", AboutUnlike, 1, "unlike=keep", "AB12/CD34/EF56"},
		"wrong column":         {"id,code\n1,K7PD-22XQ\n2,M3VA-90LB\nZ9ZZ-11AA", AboutUnlike, 4, "unlike=skip", both},

		"word over numbers":     {"LUCKY\n001\n002", AboutHeader, 1, "header=1", "001|002"},
		"capitals over letters": {"MYCODES\nABCD\nEFGH", AboutHeader, 1, "header=1", "ABCD|EFGH"},
		"header like the rest":  {"Kupong\naB3dE9\nx7Gh2K", AboutHeader, 1, "header=1", "aB3dE9|x7Gh2K"},
		"code like a header":    {"Kupong\naB3dE9\nx7Gh2K", AboutHeader, 1, "header=none", "Kupong|aB3dE9|x7Gh2K"},
		"header with a digit":   {"Column1\nAB12CD3\nCD34EF5", AboutHeader, 1, "header=1", "AB12CD3|CD34EF5"},
		"code above a header":   {"AB12\ncode\nCD34", AboutHeader, 1, "header=2", "CD34"},

		"card and PIN":    {cards, AboutColumn, 1, "column=1+2", "5045000012340001 / 0042|5045000012349876 / 7310"},
		"card alone":      {cards, AboutColumn, 1, "column=1", "5045000012340001|5045000012349876"},
		"short PIN":       {"Code,PIN\nAB12,123\nCD34,456", AboutColumn, 1, "column=1+2", "AB12 / 123|CD34 / 456"},
		"unnamed PIN":     {"Karte;Zahl\n504501;482\n504577;903", AboutColumn, 1, "column=1+2", "504501 / 482|504577 / 903"},
		"one PIN for all": {"Code,PIN\nAB12,4821\nCD34,4821", AboutColumn, 1, "column=1+2", "AB12 / 4821|CD34 / 4821"},
		"grid":            {"Codes,\nAA11,BB22\nCC33,", AboutColumn, 1, "column=1,2", "AA11|BB22|CC33"},
		"one row":         {"K7PD-22XQ，M3VA-90LB", AboutColumn, 0, "column=1,2", both},
		"codes repeated":  {"code,order\nSAVE10,884213\nSAVE10,991407", AboutColumn, 1, "column=2", "884213|991407"},
		"stray comma":     {"AA11\nBB22\nCC33,B", AboutColumn, 3, "column=1", "AA11|BB22|CC33"},

		"status":              {"code,Status\nAB12,neu\nCD34,weg", AboutUsed, 3, "where=2=neu", "AB12"},
		"all used":            {"code,note\nAB12,redeemed\nCD34,redeemed", AboutUsed, 2, "ignore=2", "AB12|CD34"},
		"all ticked":          {"code,Redeemed\nAB12,yes\nCD34,yes", AboutUsed, 2, "ignore=2", "AB12|CD34"},
		"date of use":         {"code,Redeemed at\nAB12,2027-01-05\nCD34,", AboutUsed, 3, "where=2=", "CD34"},
		"ticks":               {"kod,Använd\nAB12,\nCD34,x", AboutUsed, 3, "where=2=", "AB12"},
		"unknown status":      {"koodi,Tila\nAB12,uusi\nCD34,käytetty\nEF56,uusi", AboutUsed, 3, "where=2=uusi", "AB12|EF56"},
		"unknown mark":        {"kod,Uwagi\nAB12,\nCD34,\nEF56,wydany", AboutUsed, 4, "where=2=", "AB12|CD34"},
		"unknown flag":        {"kod,Brukt\nAB12,0\nCD34,1\nEF56,0", AboutUsed, 3, "where=2=0", "AB12|EF56"},
		"unknown date of use": {"kod,Inlöst\nAB12,\nCD34,2027-01-05", AboutUsed, 3, "where=2=", "AB12"},
		"status past a head":  {"code,Tila\n" + strings.Repeat("AB12,uusi\n", headRows) + "CD34,käytetty", AboutUsed, headRows + 2, "where=2=käytetty", "CD34"},
		"used past a head":    {"code,note\n" + strings.Repeat("AB12,\n", headRows) + "CD34,used", AboutUsed, headRows + 2, "where=2=used", "CD34"},

		"GBK codes":         {gbk("code\n春A1\n春A2"), AboutEncoding, 2, "encoding=gbk", "春A1|春A2"},
		"GBK that is UTF-8": {gbk("兑换码\n券A1"), AboutEncoding, 2, "encoding=gbk", "券A1"},
		"unmarked UTF-16":   {"A\x001\x00\n\x00", AboutEncoding, 0, "encoding=utf-16le", "A1"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := codesIn(c.file)
			requireAsked(t, err, c.about, c.line, c.answer)

			codes, err := codesIn(c.file, c.answer)
			require.NoError(t, err)
			require.Equal(t, strings.Split(c.want, "|"), codes)
		})
	}
}

func TestTheReportShowsWhatWasReadAndWhatWasNot(t *testing.T) {
	t.Parallel()
	file := "Spring draw\n\nn,Code,State\n1,AB12,new\n2,,new\n3,CD34,old\n4,EF56,new\n5,see above,new\n"

	list, err := ReadCodes(strings.NewReader(file), optionsOf[CodeOptions]([]string{"where=state=NEW", "unlike=skip"}))

	require.NoError(t, err)
	defer list.Close()
	require.Equal(t, Report{Column: "Code", Count: 2, First: "AB12", Last: "EF56", SkippedRows: 5, Skipped: []Skipped{
		{1, "Spring draw", "title"}, {3, "n, Code, State", "header"}, {5, "2, new", "empty"}, {6, "3, CD34, old", "where"}, {8, "5, see above, new", "unlike"},
	}}, list.Report)
}

func TestARuinedValueIsRefusedWithItsLineEvenIfUnlikeOnesAreKept(t *testing.T) {
	t.Parallel()
	for _, value := range []string{
		"1.2345E+19", "1E+19", "1.2345e19", `"1,2345E+19"`, "123.0", "1-Mar", "Mar-27", "3/1/2027", "2027/3/1", "3月1日",
		"#N/A", "A\x00B", "A\u200bB", "\"A\nB\"", "A\ufffdB", strings.Repeat("A", MaxValueBytes+1),
	} {
		_, err := codesIn("code\r\n\r\nAB12\r\n"+value, "unlike=keep")
		requireRefused(t, err, lottery.Invalid, "line 4: ")
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		file, setting string
		code          lottery.Code
		message       string
	}{
		{"", "", lottery.Invalid, "empty"},
		{" \n,,\n", "", lottery.Invalid, "empty"},
		{"code\n", "", lottery.Invalid, "nothing to import"},
		{"code,note\nA1,\"open\nA2,x\nA3,\"y\"\n", "", lottery.Malformed, "line 2: the quote"},
		{"id,code\n1,A1\n", "column=pin", lottery.Invalid, `"1" (id: 1) or "2" (code: A1)`},
		{"id,code\n1,A1\n", "column=3", lottery.Invalid, "no column"},
		{"card,pin\n11111,2222\n33333,\n", "column=card+pin", lottery.Invalid, "lacks a part"},
		{"A-3\n1.2345E+19\n", "", lottery.Invalid, `line 2: "1.2345E+19" is a number`},
		{"#N/A\nK7PD-22XQ\n", "", lottery.Invalid, `line 1: "#N/A" is a formula`},
		{"A1\n", "encoding=klingon", lottery.Invalid, "encoding"},
		{"A1\n", "header=top", lottery.Invalid, "header"},
		{"A1\n", "unlike=yes", lottery.Invalid, "use keep or skip"},
		{"code\n春节\n", "encoding=gbk", lottery.Invalid, "garbled"},
		{"\x89PNG\r\n\x1a\n\x00\x00", "", lottery.Invalid, "not a list"},
		{"\xff\xd8\xff\xe0\x00\x10JFIF\x00", "", lottery.Invalid, "not a list"},
		{"%PDF-1.7\n", "", lottery.Invalid, "not a list"},
		{"<html>\n<p>A1</p>\n", "", lottery.Invalid, "not a list"},
		{`["A1", "A2"]`, "", lottery.Invalid, "not a list"},
		{"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "", lottery.Malformed, ".xls"},
		{"PK\x03\x04", "", lottery.Malformed, "damaged"},
		{strings.Repeat("A,", xlsx.MaxColumns+1), "", lottery.TooLarge, "columns"},
		{strings.Repeat("A", maxRowBytes+1), "", lottery.TooLarge, "line 1: the line is over"},
		{strings.Repeat("1\n", MaxValues+1), "", lottery.TooLarge, "split the file"},
	} {
		t.Run(c.message, func(t *testing.T) {
			t.Parallel()
			_, err := codesIn(c.file, c.setting)
			requireRefused(t, err, c.code, c.message)
		})
	}
}

func FuzzReadCodes(f *testing.F) {
	for _, file := range sameCodes {
		f.Add(file, "", "")
	}
	f.Add("a,b\n1,2\n", "column=2", "header=1")
	f.Add("a,b\n1,2\n", "where=b=2", "unlike=keep")
	f.Fuzz(func(t *testing.T, file, setting, another string) {
		codes, err := codesIn(file, setting, another)
		require.NotEqual(t, lottery.Internal, lottery.CodeOf(err))
		require.Equal(t, err == nil, len(codes) > 0)
		for _, code := range codes {
			require.Regexp(t, `^[^\s\p{Cc}\x{FFFD}]([^\p{Cc}\x{FFFD}]*[^\s\p{Cc}\x{FFFD}])?$`, code)
		}
	})
}

func TestNoChoiceReplacesTheUsersOwnFilter(t *testing.T) {
	const file = "code,Batch,Status\nAB12,2027,new\nCD34,2027,used\nEF56,2026,new"

	_, err := codesIn(file, "column=code", "where=Batch=2027")

	question, ok := errors.AsType[*Question](err)
	require.True(t, ok, "error: %v", err)
	require.Equal(t, []Choice{{Option: "ignore", Value: "3", Label: "Status"}}, question.Choices)
	require.ErrorContains(t, err, "correct the file, since the where option takes only one column")
}
