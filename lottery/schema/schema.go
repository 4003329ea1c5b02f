// Package schema reads the fields of a struct from its tags. Decoding, validation,
// differences and the console's form all work from it, so that a field of a
// definition is declared in one place.
package schema

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"time"
)

// Field is one field of a struct that is written as an object.
type Field struct {
	// Name is its name in JSON and YAML.
	Name string
	// Type is its type, or the one that it points at.
	Type reflect.Type
	Tag  reflect.StructTag

	index []int
}

// Of returns the field of a struct's value.
func (f Field) Of(object reflect.Value) reflect.Value { return object.FieldByIndex(f.index) }

var fieldsByType sync.Map // reflect.Type → []Field

// Fields returns the fields of a struct in order, with those that it embeds. The caller must not change them.
func Fields(t reflect.Type) []Field {
	if known, ok := fieldsByType.Load(t); ok {
		return known.([]Field)
	}
	var fields []Field
	for _, declared := range reflect.VisibleFields(t) {
		if declared.Anonymous {
			continue
		}
		name, _, _ := strings.Cut(declared.Tag.Get("json"), ",")
		field := Field{Name: name, Type: declared.Type, Tag: declared.Tag, index: declared.Index}
		if declared.Type.Kind() == reflect.Pointer {
			field.Type = declared.Type.Elem()
		}
		fields = append(fields, field)
	}
	fieldsByType.Store(t, fields)
	return fields
}

// IsObject reports whether values of the type are written as objects.
func IsObject(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t != reflect.TypeFor[time.Time]()
}

// Path returns the path of an object's field, such as page.color.
func Path(object, name string) string {
	if object == "" || name == "" {
		return object + name
	}
	return object + "." + name
}

// ItemPath returns the path of a list's item, by its place or its key: prizes[0] or prizes[phone].
func ItemPath(list string, key any) string { return fmt.Sprintf("%s[%v]", list, key) }

// Parent returns the path of the object or list that holds the given one; the root's is empty.
func Parent(path string) string {
	if strings.HasSuffix(path, "]") {
		return path[:max(strings.LastIndex(path, "["), 0)]
	}
	return path[:max(strings.LastIndex(path, "."), 0)]
}
