package decode

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"tombola/lottery"
	"tombola/lottery/schema"
)

// treeDecoder fills structs from a tree, by their json tags. It reads each
// scalar from its text, whatever type YAML would guess. No fault quotes the
// value of a string field, which may be a secret.
type treeDecoder struct {
	document *Document
	zone     *time.Location // for times without an offset; nil refuses them
	faults   lottery.Faults
	// doubts are the values that may not have been written in full.
	doubts lottery.Faults
}

func (d *treeDecoder) value(field string, node *yaml.Node, into reflect.Value) {
	node = resolveNode(node)
	if d.refusesTag(field, node) {
		return
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		if into = into.Elem(); into.Kind() == reflect.Slice {
			into.Set(reflect.MakeSlice(into.Type(), 0, 0)) // an empty list must not be stored as null, which means omitted
		}
	}
	switch node = unquoted(node, into.Type()); {
	case into.Type() == reflect.TypeFor[Campaign]():
		campaign, faults := d.document.campaign(node, "")
		into.Set(reflect.ValueOf(campaign))
		d.faults.AddWithin(field, faults)
	case into.Type() == reflect.TypeFor[lottery.Metadata]():
		into.SetString(string(d.metadata(field, node)))
	case into.Kind() == reflect.Map:
		d.dictionary(field, node, into)
	case schema.IsObject(into.Type()):
		d.object(field, node, into)
	case into.Kind() == reflect.Slice:
		d.list(field, node, into)
	case node.Kind != yaml.ScalarNode:
		d.faults.Add(field, "not_single", "must be a single value; put text that holds brackets or a colon in quotes")
	default:
		if err := d.scalar(field, node.Value, into); err != nil {
			d.faults.AddError(field, err)
		} else if node == d.document.lastValue && loosensWhenCut(into.Type()) {
			d.doubts.Addf(field, "ends the file with no line break after it, so it may be cut off; check the value, and end the line")
		}
	}
}

func (d *treeDecoder) refusesTag(field string, node *yaml.Node) bool {
	tag := node.ShortTag()
	refused := !strings.HasPrefix(tag, "!!") || tag == "!!binary"
	if refused {
		d.faults.Addf(field, "YAML tags are not supported; put text that starts with ! in quotes")
	}
	return refused
}

func (d *treeDecoder) object(field string, node *yaml.Node, into reflect.Value) {
	fields := schema.Fields(into.Type())
	if node.Kind != yaml.MappingNode {
		d.faults.Addf(field, "must be an object with fields among %s", namesOf(fields))
		return
	}
	for _, entry := range entriesOf(field, node, &d.faults) {
		i := slices.IndexFunc(fields, func(f schema.Field) bool { return f.Name == entry.key.Value })
		if i < 0 {
			d.faults.Addf(schema.Path(field, showableKey(entry.key.Value)), "unknown field; use one of %s", namesOf(fields))
			continue
		}
		path, isText := schema.Path(field, fields[i].Name), fields[i].Type.Kind() == reflect.String
		switch {
		case isText && entry.lostToComment():
			d.faults.Addf(path, commentAdvice)
		case !isNullNode(entry.value):
			d.value(path, entry.value, fields[i].Of(into))
		case !isText && entry.value.Value == "":
			d.doubts.Addf(path, "has no value; give it one, or remove the field")
		}
	}
}

func (d *treeDecoder) list(field string, node *yaml.Node, into reflect.Value) {
	if node.Kind != yaml.SequenceNode {
		d.faults.Addf(field, "must be a list; put its items in [ ], or in YAML start each with a dash")
		return
	}
	if len(node.Content) > lottery.MaxListItems {
		d.faults.Addf(field, "has %d items; no list may have more than %d", len(node.Content), lottery.MaxListItems)
		return
	}
	for i, item := range node.Content {
		if len(d.faults) > lottery.MaxFaults {
			return
		}
		into.Set(reflect.Append(into, reflect.Zero(into.Type().Elem())))
		if isNullNode(item) {
			d.faults.Addf(schema.ItemPath(field, i), "is empty; fill it in or remove it")
			continue
		}
		d.value(schema.ItemPath(field, i), item, into.Index(i))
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
		*target, err = lottery.ParseCount(text)
	case *time.Time:
		parse := lottery.ParseTime
		if name == "ends_at" {
			parse = lottery.ParseEnd
		}
		*target, err = parse(text, d.zone)
	case *lottery.Percent:
		err = target.UnmarshalText([]byte(text))
		if err == nil && name == "chance" && !strings.HasSuffix(text, "%") {
			err = lottery.NewError(lottery.Invalid, "percent_sign", "%s is ambiguous; write a percentage with its sign, like \"%v\"", text, *target)
		}
	case *lottery.Duration:
		err = target.UnmarshalText([]byte(text))
		// Outside a cooldown, zero would be taken for "omitted", which means never.
		if err == nil && *target == 0 && name != "cooldown" {
			err = lottery.NewError(lottery.Invalid, "zero_duration", "must be longer than 0; leave it out to have none")
		}
	case encoding.TextUnmarshaler:
		err = target.UnmarshalText([]byte(text))
	default:
		panic("decode: cannot decode into " + into.Type().String())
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

func namesOf(fields []schema.Field) string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Name
	}
	return strings.Join(names, ", ")
}
