package lottery

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Difference is one field that two definitions disagree on, such as
// prizes[phone].total. From or To is nil where the field or item is absent.
type Difference struct {
	Field string `json:"field"`
	From  any    `json:"from"`
	To    any    `json:"to"`
}

func (d Difference) String() string {
	return fmt.Sprintf("%s: %s → %s", d.Field, showValue(d.From), showValue(d.To))
}

// showValue writes JSON, so that a difference reads the same after it was stored.
func showValue(value any) string {
	if value == nil {
		return "(none)"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSpace(text.String())
}

// Diff lists what changed. Prizes, levels and periods are matched by their keys,
// so their order is no difference, and nor is the offset of a time.
func Diff(before, after Definition) []Difference {
	return diffValues("", reflect.ValueOf(before), reflect.ValueOf(after))
}

func diffValues(field string, before, after reflect.Value) (differences []Difference) {
	switch t := before.Type(); {
	case hasFields(t):
		for i, name := range fieldNames(t) {
			differences = append(differences, diffValues(subfield(field, name), before.Field(i), after.Field(i))...)
		}
	case isOptionalObject(t):
		return diffValues(field, pointeeOrZero(before), pointeeOrZero(after))
	case isKeyedList(t):
		return diffLists(field, indexList(before), indexList(after))
	case !sameLeaf(before, after):
		return []Difference{{field, leafValue(before), leafValue(after)}}
	}
	return differences
}

func diffLists(list string, before, after keyedList) (differences []Difference) {
	for _, key := range before.keys {
		if after.has(key) {
			differences = append(differences, diffValues(itemField(list, key), before.item(key), after.item(key))...)
		} else {
			differences = append(differences, Difference{Field: itemField(list, key), From: before.item(key).Interface()})
		}
	}
	for _, key := range after.keys {
		if !before.has(key) {
			differences = append(differences, Difference{Field: itemField(list, key), To: after.item(key).Interface()})
		}
	}
	return differences
}

// leafValue returns the value of a field that is compared whole, or nil if it is omitted.
func leafValue(field reflect.Value) any {
	switch kind := field.Kind(); {
	case kind == reflect.Bool:
		return field.Bool()
	case field.IsZero(), kind == reflect.Slice && field.Len() == 0:
		return nil
	default:
		return reflect.Indirect(field).Interface()
	}
}

func sameLeaf(a, b reflect.Value) bool {
	switch value := a.Interface().(type) {
	case time.Time:
		return value.Equal(b.Interface().(time.Time))
	case []string: // a set of levels
		return slices.Equal(slices.Sorted(slices.Values(value)), slices.Sorted(slices.Values(b.Interface().([]string))))
	default:
		return reflect.DeepEqual(leafValue(a), leafValue(b))
	}
}

func isOptionalObject(t reflect.Type) bool { return t.Kind() == reflect.Pointer && hasFields(t.Elem()) }

func pointeeOrZero(pointer reflect.Value) reflect.Value {
	if pointer.IsNil() {
		return reflect.Zero(pointer.Type().Elem())
	}
	return pointer.Elem()
}
