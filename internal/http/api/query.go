package api

import (
	"fmt"
	"maps"
	"net/url"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"tombola/lottery"
)

// checkQuery refuses what huma would pass over in a staff's query. A misspelt dry run must not
// become the real thing, nor a misspelt filter or a script's unset id come to mean everything.
func checkQuery(query string, op *huma.Operation) error {
	given, err := url.ParseQuery(query)
	if err != nil {
		return lottery.Errorf(lottery.Malformed, "the query cannot be read; write %% as %%25 and ; as %%3B")
	}
	types := map[string]string{}
	for _, parameter := range op.Parameters {
		if parameter.In == "query" {
			types[parameter.Name] = parameter.Schema.Type
		}
	}
	var faults lottery.Faults
	for _, name := range slices.Sorted(maps.Keys(given)) {
		switch values := given[name]; {
		case len(types) == 0:
			faults.Addf(fmt.Sprintf("%.64s", name), "is not a parameter of this route, which takes none")
		case types[name] == "":
			faults.Addf(fmt.Sprintf("%.64s", name), "is not a parameter of this route, which takes %s", anyOf(slices.Sorted(maps.Keys(types))))
		case len(values) > 1:
			faults.Addf(name, "is given more than once")
		case values[0] == "" && types[name] != huma.TypeString:
			faults.Addf(name, "is empty; give it a value, or leave it out")
		}
	}
	return lottery.Faulty(lottery.Invalid, faults...)
}
