// Package diff compares definitions field by field, and merges the edits of the config file.
package diff

import (
	"reflect"
	"slices"
	"time"

	"tombola/lottery"
	"tombola/lottery/schema"
)

// Between lists what changed. Prizes, levels and periods are matched by their keys,
// so their order is no difference, and nor is the offset of a time.
func Between(before, after lottery.Definition) []lottery.Difference {
	return diffValues("", reflect.ValueOf(before), reflect.ValueOf(after))
}

// Same reports whether there is no difference between two definitions.
func Same(a, b lottery.Definition) bool { return len(Between(a, b)) == 0 }

func diffValues(field string, before, after reflect.Value) (differences []lottery.Difference) {
	switch t := before.Type(); {
	case schema.IsObject(t):
		for _, f := range schema.Fields(t) {
			differences = append(differences, diffValues(schema.Path(field, f.Name), f.Of(before), f.Of(after))...)
		}
	case isOptionalObject(t):
		return diffValues(field, pointeeOrZero(before), pointeeOrZero(after))
	case isKeyedList(t):
		return diffLists(field, indexList(before), indexList(after))
	case !sameLeaf(before, after):
		return []lottery.Difference{{Field: field, From: leafValue(before), To: leafValue(after)}}
	}
	return differences
}

func diffLists(list string, before, after keyedList) (differences []lottery.Difference) {
	for _, key := range before.keys {
		if after.has(key) {
			differences = append(differences, diffValues(schema.ItemPath(list, key), before.item(key), after.item(key))...)
		} else {
			differences = append(differences, lottery.Difference{Field: schema.ItemPath(list, key), From: before.item(key).Interface()})
		}
	}
	for _, key := range after.keys {
		if !before.has(key) {
			differences = append(differences, lottery.Difference{Field: schema.ItemPath(list, key), To: after.item(key).Interface()})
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

func isOptionalObject(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer && schema.IsObject(t.Elem())
}

func pointeeOrZero(pointer reflect.Value) reflect.Value {
	if pointer.IsNil() {
		return reflect.Zero(pointer.Type().Elem())
	}
	return pointer.Elem()
}
