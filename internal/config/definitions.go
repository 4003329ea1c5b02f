package config

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"tombola/lottery"
)

// LoadDefinitions returns the campaigns in a file by tenant. The file is a config,
// whose secrets need not be set, or one definition, whose tenant is then "".
func LoadDefinitions(path string) (map[string][]lottery.Definition, error) {
	text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	root, err := ParseDocument(text)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(root.Content, func(key *yaml.Node) bool { return key.Value == "tenants" }) {
		definition, faults := lottery.DecodeDefinition(root)
		return map[string][]lottery.Definition{"": {definition}}, lottery.Faulty(lottery.Invalid, faults...)
	}
	var whole configFile
	faults := lottery.Decode(root, &whole)
	definitions := map[string][]lottery.Definition{}
	for _, tenant := range whole.Tenants {
		definitions[tenant.ID] = append(definitions[tenant.ID], tenant.Campaigns...)
	}
	return definitions, lottery.Faulty(lottery.Invalid, faults...)
}
