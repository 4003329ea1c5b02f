package lottery

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// Decode fills the struct that into points at, by its json tags, and returns
// every fault. Scalars are read from their text, whatever type YAML would guess,
// and a [Definition] anywhere inside is validated. No fault quotes the value of
// a string field, which may be a secret.
func Decode(node *yaml.Node, into any) Faults {
	if err := measureTree(node, new(int), 0); err != nil {
		return Faults{{Message: err.Error()}}
	}
	var d treeDecoder
	d.value("", node, reflect.ValueOf(into).Elem())
	return d.faults
}

type treeDecoder struct {
	faults Faults
	zone   *time.Location // for times without an offset; nil refuses them
}

func (d *treeDecoder) value(field string, node *yaml.Node, into reflect.Value) {
	node = resolveNode(node)
	if tag := node.ShortTag(); !strings.HasPrefix(tag, "!!") || tag == "!!binary" {
		d.faults.Addf(field, "YAML tags are not supported; put text that starts with ! in quotes")
		return
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	switch {
	case into.Type() == reflect.TypeFor[Definition]():
		definition, faults := decodeDefinition(node, "")
		into.Set(reflect.ValueOf(definition))
		for _, fault := range faults {
			d.faults.Addf(subfield(field, fault.Field), "%s", fault.Message)
		}
	case hasFields(into.Type()):
		d.object(field, node, into)
	case into.Kind() == reflect.Slice:
		d.list(field, node, into)
	case node.Kind != yaml.ScalarNode:
		d.faults.Addf(field, "must be a single value; put text that holds brackets or a colon in quotes")
	default:
		if err := d.scalar(field, node.Value, into); err != nil {
			d.faults.Addf(field, "%v", err)
		}
	}
}

func (d *treeDecoder) object(field string, node *yaml.Node, into reflect.Value) {
	names := fieldNames(into.Type())
	if node.Kind != yaml.MappingNode {
		d.faults.Addf(field, "must be an object with fields among %s", strings.Join(names, ", "))
		return
	}
	for _, entry := range entriesOf(field, node, &d.faults) {
		switch i := slices.Index(names, entry.key.Value); {
		case i < 0:
			d.faults.Addf(subfield(field, showableKey(entry.key.Value)), "unknown field; use one of %s", strings.Join(names, ", "))
		case into.Field(i).Kind() == reflect.String && entry.lostToComment():
			d.faults.Addf(subfield(field, names[i]), "YAML reads # as the start of a comment; put the value in quotes")
		case !isNullNode(entry.value):
			d.value(subfield(field, names[i]), entry.value, into.Field(i))
		}
	}
}

func (d *treeDecoder) list(field string, node *yaml.Node, into reflect.Value) {
	if node.Kind != yaml.SequenceNode {
		d.faults.Addf(field, "must be a list; put its items in [ ], or in YAML start each with a dash")
		return
	}
	if len(node.Content) > MaxListItems {
		d.faults.Addf(field, "has %d items; no list may have more than %d", len(node.Content), MaxListItems)
		return
	}
	for i, item := range node.Content {
		if len(d.faults) > MaxFaults {
			return
		}
		into.Set(reflect.Append(into, reflect.Zero(into.Type().Elem())))
		if isNullNode(item) {
			d.faults.Addf(itemField(field, i), "is empty; fill it in or remove it")
			continue
		}
		d.value(itemField(field, i), item, into.Index(i))
	}
}

func (d *treeDecoder) scalar(field, text string, into reflect.Value) (err error) {
	if into.Kind() == reflect.String {
		into.SetString(text)
		return nil
	}
	text = strings.TrimSpace(text)
	name := field[strings.LastIndex(field, ".")+1:]
	switch target := into.Addr().Interface().(type) {
	case *bool:
		*target, err = parseFlag(text)
	case *int64:
		*target, err = parseCount(text)
	case *time.Time:
		*target, err = parseInstant(text, d.zone, name == "ends_at")
	case *Percent:
		err = target.UnmarshalText([]byte(text))
		if err == nil && name == "chance" && !strings.HasSuffix(text, "%") {
			err = fmt.Errorf("%s is ambiguous; write a percentage with its sign, like \"%v\"", text, *target)
		}
	case *Duration:
		err = target.UnmarshalText([]byte(text))
		// Outside a cooldown, zero would be taken for "omitted", which means never.
		if err == nil && *target == 0 && name != "cooldown" {
			err = errors.New("must be longer than 0; leave it out to have none")
		}
	case encoding.TextUnmarshaler:
		err = target.UnmarshalText([]byte(text))
	default:
		panic("lottery: cannot decode into " + into.Type().String())
	}
	return err
}

func parseFlag(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off":
		return false, nil
	}
	return false, fmt.Errorf("%.40q is neither true nor false; use one of them", text)
}

// hasFields reports whether values of the type are written as objects.
func hasFields(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t != reflect.TypeFor[time.Time]()
}

// fieldNames returns the JSON name of each field of a struct, in order.
func fieldNames(t reflect.Type) []string {
	names := make([]string, t.NumField())
	for i := range names {
		names[i], _, _ = strings.Cut(t.Field(i).Tag.Get("json"), ",")
	}
	return names
}
