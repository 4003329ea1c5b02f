package diff

import (
	"reflect"

	"tombola/lottery"
	"tombola/lottery/schema"
)

// Merge applies an edit of the config file to the current definition.
// Only the fields that differ between the two versions of the file are applied,
// so a change made through the API survives unless the file changes that very
// field. The result has fixed times unless current is a draft. It shares no list
// or object with the inputs, and is yet to be validated.
func Merge(current, fileBefore, fileAfter lottery.Definition) lottery.Definition {
	var merged lottery.Definition
	mergeValues(reflect.ValueOf(&merged).Elem(), reflect.ValueOf(current), reflect.ValueOf(fileBefore), reflect.ValueOf(fileAfter))

	// ends_at and duration are two spellings of the end, and a duration counts from the start.
	startMoved := !fileAfter.StartsAt.IsZero() && !fileAfter.StartsAt.Equal(fileBefore.StartsAt)
	if !fileAfter.EndsAt.Equal(fileBefore.EndsAt) || fileAfter.Duration != fileBefore.Duration || startMoved && fileAfter.Duration != 0 {
		merged.EndsAt, merged.Duration = fileAfter.EndsAt, fileAfter.Duration
	}
	if current.Draft {
		return merged // it has not started, so it has no start to keep
	}
	return merged.WithFixedTimes(current.StartsAt)
}

func mergeValues(into, current, before, after reflect.Value) {
	switch t := into.Type(); {
	case schema.IsObject(t):
		for _, f := range schema.Fields(t) {
			mergeValues(f.Of(into), f.Of(current), f.Of(before), f.Of(after))
		}
	case isOptionalObject(t):
		object := reflect.New(t.Elem())
		mergeValues(object.Elem(), pointeeOrZero(current), pointeeOrZero(before), pointeeOrZero(after))
		if !object.Elem().IsZero() {
			into.Set(object)
		}
	case isKeyedList(t):
		mergeLists(into, indexList(current), indexList(before), indexList(after))
	case sameLeaf(before, after):
		copyLeaf(into, current)
	default:
		copyLeaf(into, after)
	}
}

// mergeLists keeps the current order, and puts the file's new items last.
// An item that the API removed stays removed.
func mergeLists(into reflect.Value, current, before, after keyedList) {
	add := func(key string) {
		item := reflect.New(into.Type().Elem()).Elem()
		mergeValues(item, current.item(key), before.item(key), after.item(key))
		into.Set(reflect.Append(into, item))
	}
	for _, key := range current.keys {
		if after.has(key) || !before.has(key) {
			add(key)
		}
	}
	for _, key := range after.keys {
		if !before.has(key) && !current.has(key) {
			add(key)
		}
	}
}

func copyLeaf(into, from reflect.Value) {
	switch {
	case from.IsZero():
	case from.Kind() == reflect.Pointer:
		into.Set(reflect.New(from.Type().Elem()))
		into.Elem().Set(from.Elem())
	case from.Kind() == reflect.Slice:
		into.Set(reflect.AppendSlice(into, from))
	default:
		into.Set(from)
	}
}
