package console

import (
	"cmp"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"tombola/internal/http/api"
	"tombola/internal/http/web"
	"tombola/internal/service/codes"
	"tombola/internal/sheet"
	"tombola/lottery"
	"tombola/lottery/schema"
)

// entrants is the kind of a raffle's target, which also takes another campaign's players.
const entrants = "entrants"

// target is something of a campaign that takes files.
type target struct {
	// Kind is the last part of its route's path, and Prize is empty unless it is a prize's.
	Kind, Prize string
	Label       string
	Imports     []codes.Import
}

// Key names the target in a form.
func (t target) Key() string { return strings.TrimSpace(t.Kind + " " + t.Prize) }

// Options names the options that answer what its files leave open.
func (t target) Options() (names []string) {
	var options any = sheet.CodeOptions{}
	switch t.Kind {
	case "moments":
		options = sheet.MomentOptions{}
	case entrants:
		options = sheet.EntrantOptions{}
	}
	for _, option := range schema.Fields(reflect.TypeOf(options)) {
		names = append(names, option.Tag.Get("query"))
	}
	return names
}

func (t target) route(v *visit) string {
	if t.Prize == "" {
		return v.campaignPath() + "/" + t.Kind
	}
	return v.campaignPath() + "/prizes/" + url.PathEscape(t.Prize) + "/" + t.Kind
}

func (t target) importsRoute(v *visit) string {
	if t.Prize == "" {
		return t.route(v) + "/imports"
	}
	return strings.TrimSuffix(t.route(v), t.Kind) + "imports"
}

// targets lists what takes files in the page's campaign.
func (v *visit) targets() (targets []target) {
	add := func(kind string, prize lottery.Prize) {
		targets = append(targets, target{Kind: kind, Prize: prize.ID, Label: v.words.say("import."+kind, "prize", prize.Name)})
	}
	for _, prize := range v.campaign.Definition.Prizes {
		if prize.Codes {
			add("codes", prize)
		} else if prize.Listed {
			add("moments", prize)
		}
	}
	if v.campaign.Definition.EntryCodes {
		add("entry-codes", lottery.Prize{})
	}
	if v.campaign.Definition.Mode == lottery.Raffle {
		add(entrants, lottery.Prize{})
	}
	return targets
}

func (v *visit) targetOf(form url.Values) (target, error) {
	if err := v.readCampaign(); err != nil {
		return target{}, err
	}
	targets := v.targets()
	if i := slices.IndexFunc(targets, func(t target) bool { return t.Key() == form.Get("target") }); i >= 0 {
		return targets[i], nil
	}
	return target{}, lottery.Faulty(lottery.Invalid, lottery.NewFault("target", "not_listed", "is not something of this campaign that takes a file"))
}

// imported is the answer of any import.
type imported struct {
	codes.Imported
	// Total counts a list of moments, which replaces the last.
	Total   int64 `json:"total"`
	Tickets int64 `json:"tickets"`
}

// New counts what the file adds.
func (i imported) New() int64 { return i.Added + i.Total }

// importsPage lists a campaign's imports, or asks about the file that waits.
type importsPage struct {
	Targets []target
	// Sources are the ended campaigns whose players a raffle can take.
	Sources []api.Campaign
	// Chosen is the waiting file's target. The file has a Preview or a Question, unless it was refused outright.
	Chosen   *target
	Preview  *imported
	Question *sheet.Question
}

func showImports(v *visit) (err error) {
	if err := v.openAsAdmin(); err != nil {
		return err
	}
	shown := importsPage{Targets: v.targets()}
	for i, target := range shown.Targets {
		shown.Targets[i].Imports, err = readAll[codes.Import](v, target.importsRoute(v))
		if target.Kind == entrants && err == nil {
			shown.Sources, err = readAll[api.Campaign](v, "/campaigns")
			shown.Sources = slices.DeleteFunc(shown.Sources, func(c api.Campaign) bool { return c.State != lottery.StateEnded })
		}
		if err != nil {
			return err
		} else if (v.sent.Typed.Get(fileField) != "" || v.sent.Shown != nil) && v.sent.Typed.Get("target") == target.Key() {
			shown.Chosen = &shown.Targets[i]
		}
	}
	if problem := v.sent.Problem; problem != nil && problem.Question != nil && len(problem.Question.Choices) > 0 {
		shown.Question, v.sent.Problem = problem.Question, nil
	}
	if err := v.shown(&shown.Preview); err != nil {
		return err
	}
	return v.render("imports.html", shown)
}

// sendFile gives the API the form's waiting file, or the campaign that stands in for one.
func (v *visit) sendFile(form url.Values, to target, dryRun bool) (answer imported, _ error) {
	route, method := to.route(v), http.MethodPost
	for _, name := range append(to.Options(), fileNameField) {
		route = withQuery(route, name, strings.TrimSpace(form.Get(name)))
	}
	if dryRun {
		route = withQuery(route, "dry_run", "true")
	}
	if from := form.Get("from"); from != "" {
		err := v.send(method, route, object{"from": from, "who": form.Get("who")}, &answer)
		return answer, err
	} else if to.Kind == "moments" {
		method = http.MethodPut
	}
	file := v.keptFile(form)
	err := v.call(v.request(method, route, file), &answer)
	if err == nil && !dryRun {
		_ = file.delete() // What is left expires.
	}
	return answer, cmp.Or(file.err, err)
}

// previewImport reads the waiting file, with any choice that answers its last question.
func previewImport(v *visit, form url.Values) (outcome, error) {
	to, err := v.targetOf(form)
	if err != nil {
		return outcome{}, err
	}
	if option, value, _ := strings.Cut(form.Get("choice"), "="); slices.Contains(to.Options(), option) {
		form.Set(option, value)
	}
	preview, err := v.sendFile(form, to, true)
	if err != nil {
		return outcome{}, err
	}
	return outcome{Typed: form, Shown: asJSON(preview)}, nil
}

func confirmImport(v *visit, form url.Values) (outcome, error) {
	to, err := v.targetOf(form)
	if err != nil {
		return outcome{}, err
	}
	answer, err := v.sendFile(form, to, false)
	args := []string{"target", to.Label, "file", cmp.Or(form.Get(fileNameField), form.Get("from")), "count", number(answer.New()), "repeats", number(answer.Duplicates)}
	if answer.New() == 0 {
		return outcome{Notice: doubt("import.nothing", args...)}, err
	}
	return outcome{Notice: done("import", args...)}, err
}

func withdrawImport(v *visit, form url.Values) (outcome, error) {
	from, err := v.targetOf(form)
	if err != nil {
		return outcome{}, err
	}
	var answer api.Withdrawal
	err = v.send(http.MethodPost, from.route(v)+"/withdraw?import="+url.QueryEscape(form.Get("import")), nil, &answer)
	if answer.Withdrawn == 0 {
		return outcome{Notice: doubt("withdraw.nothing", "target", from.Label)}, err
	}
	return outcome{Notice: done("withdraw", "target", from.Label, "count", number(answer.Withdrawn))}, err
}

// choiceText words one answer to a file's question.
func choiceText(messages web.Messages, choice sheet.Choice) string {
	w, key := words(messages), "choice."+choice.Option
	switch {
	case choice.Option == "column" && strings.Contains(choice.Value, "+"):
		key += ".joined"
	case choice.Option == "column" && strings.Contains(choice.Value, ","):
		key += ".each"
	}
	return cmp.Or(w.say(key+"."+choice.Value), w.say(key, "value", choice.Value, "label", cmp.Or(choice.Label, choice.Value)), choice.Value)
}
