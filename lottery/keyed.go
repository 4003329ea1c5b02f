package lottery

import "reflect"

// keyedItem is an item that is known by a key, and not by its place in its list.
type keyedItem interface{ itemKey() string }

func (p Prize) itemKey() string  { return p.ID }
func (l Level) itemKey() string  { return l.Level }
func (p Period) itemKey() string { return string(p.Per) }

func findByKey[T keyedItem](items []T, key string) (T, bool) {
	for _, item := range items {
		if item.itemKey() == key {
			return item, true
		}
	}
	var none T
	return none, false
}

func isKeyedList(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Implements(reflect.TypeFor[keyedItem]())
}

// keyedList is a slice of [keyedItem], indexed by key.
type keyedList struct {
	slice  reflect.Value
	keys   []string
	places map[string]int
}

func indexList(slice reflect.Value) keyedList {
	list := keyedList{slice: slice, places: make(map[string]int, slice.Len())}
	for i := range slice.Len() {
		key := slice.Index(i).Interface().(keyedItem).itemKey()
		list.keys = append(list.keys, key)
		list.places[key] = i
	}
	return list
}

func (l keyedList) has(key string) bool {
	_, ok := l.places[key]
	return ok
}

// item returns the item with the key, or a zero one.
func (l keyedList) item(key string) reflect.Value {
	if i, ok := l.places[key]; ok {
		return l.slice.Index(i)
	}
	return reflect.Zero(l.slice.Type().Elem())
}
