// Package javaser reads a stream of Java's object serialization as plain data.
// The stream describes its own classes, so none is known here, and nothing is
// loaded or run. The grammar is chapter 6 of the Java Object Serialization Specification.
package javaser

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Limits bound what a stream may cost, beyond its own size.
type Limits struct {
	Depth  int // of nested objects, and of superclasses
	Values int // handles, references, fields and elements, taken together
}

// The kinds of error.
var (
	ErrDamaged = errors.New("damaged Java serialization")
	ErrLimit   = errors.New("too much Java serialization")
)

const (
	header      = "\xac\xed\x00\x05"
	firstHandle = 0x7e0000
	// mostFields bounds the fields of a class with its parents, and so the cost of [Value.Field].
	mostFields = 256
)

// The tags of the grammar.
const (
	tagNull       = 0x70
	tagReference  = 0x71
	tagClassDesc  = 0x72
	tagObject     = 0x73
	tagString     = 0x74
	tagArray      = 0x75
	tagClass      = 0x76
	tagBlock      = 0x77
	tagEndBlock   = 0x78
	tagLongBlock  = 0x7a
	tagLongString = 0x7c
	tagProxyDesc  = 0x7d
	tagEnum       = 0x7e
)

// The flags of a class.
const (
	hasWriteMethod = 0x01
	externalizable = 0x04
	writesBlocks   = 0x08
)

// Decode returns the one object that data holds. Arrays of primitives and block
// data are passed over. An error is [ErrDamaged] or [ErrLimit], with its offset.
func Decode(data []byte, limits Limits) (*Value, error) {
	d := decoder{data: data, limits: limits}
	if string(d.bytes(uint64(len(header)))) != header {
		return nil, fmt.Errorf("%w: it does not start with the stream's header", ErrDamaged)
	}
	root := d.value()
	if d.at < len(data) {
		d.fail(ErrDamaged, "more follows the object")
	}
	if d.err != nil {
		return nil, d.err
	}
	return root, nil
}

// decoder keeps its first error. After one, every read gives a zero value.
type decoder struct {
	data          []byte
	at            int
	limits        Limits
	depth, values int
	handles       []*Value
	err           error
}

func (d *decoder) fail(kind error, format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf("%w: at byte %d, %s", kind, d.at, fmt.Sprintf(format, args...))
	}
}

func (d *decoder) bytes(n uint64) []byte {
	if n > uint64(len(d.data)-d.at) {
		d.fail(ErrDamaged, "the stream ends inside a value")
	}
	if d.err != nil {
		return nil
	}
	d.at += int(n)
	return d.data[d.at-int(n) : d.at]
}

// unsigned reads a big-endian number of some bytes.
func (d *decoder) unsigned(size uint64) uint64 {
	var n uint64
	for _, b := range d.bytes(size) {
		n = n<<8 | uint64(b)
	}
	return n
}

// text reads a length of some bytes, and then Java's UTF-8. That differs from the
// usual only in NUL and in characters past U+FFFF, which are replaced.
func (d *decoder) text(lengthSize uint64) string {
	return strings.ToValidUTF8(string(d.bytes(d.unsigned(lengthSize))), "\uFFFD")
}

// count charges one value to the limit.
func (d *decoder) count() {
	if d.values++; d.values > d.limits.Values {
		d.fail(ErrLimit, "it has more than %d values", d.limits.Values)
	}
}

// remember gives v the next handle. It comes before v's content, which may refer to it.
func (d *decoder) remember(v *Value) *Value {
	d.handles = append(d.handles, v)
	return v
}

func (d *decoder) value() *Value {
	d.count()
	d.depth++
	defer func() { d.depth-- }()
	if d.depth > d.limits.Depth {
		d.fail(ErrLimit, "objects nest more than %d deep", d.limits.Depth)
	}
	tag := d.unsigned(1)
	switch tag {
	case tagNull:
		return nil
	case tagReference:
		return d.reference()
	case tagString:
		return d.remember(&Value{kind: kindText, text: d.text(2)})
	case tagLongString:
		return d.remember(&Value{kind: kindText, text: d.text(8)})
	case tagClassDesc, tagProxyDesc:
		return d.description(tag == tagProxyDesc)
	case tagObject, tagArray, tagEnum, tagClass:
		return d.instance(tag)
	}
	d.fail(ErrDamaged, "the tag %#02x starts no value", tag)
	return nil
}

func (d *decoder) reference() *Value {
	i := d.unsigned(4) - firstHandle
	if i >= uint64(len(d.handles)) {
		d.fail(ErrDamaged, "a reference leads nowhere")
		return nil
	}
	return d.handles[i]
}

func (d *decoder) description(proxy bool) *Value {
	c := new(class)
	v := d.remember(&Value{kind: kindClass, class: c})
	if proxy {
		for n := d.unsigned(4); n > 0 && d.err == nil; n-- {
			d.text(2) // an interface
		}
	} else {
		c.name = d.text(2)
		d.bytes(8) // serialVersionUID
		c.flags = byte(d.unsigned(1))
		for n := d.unsigned(2); n > 0 && d.err == nil; n-- {
			c.fields = append(c.fields, d.field())
		}
	}
	d.annotation()
	var parents []*class
	if parent := d.class(); parent != nil {
		parents = parent.lineage
	}
	c.lineage = append(slices.Clip(parents), c)
	fields := 0
	for _, ancestor := range c.lineage {
		d.count()
		fields += len(ancestor.fields)
	}
	if len(c.lineage) > d.limits.Depth || fields > mostFields {
		d.fail(ErrLimit, "a class has %d fields in %d generations", fields, len(c.lineage))
	}
	return v
}

func (d *decoder) field() field {
	d.count()
	f := field{code: byte(d.unsigned(1)), name: d.text(2)}
	if primitiveSize(f.code) == 0 {
		d.value() // the name of its type
	}
	return f
}

// class reads a finished description, or null. So no class is its own parent.
func (d *decoder) class() *class {
	v := d.value()
	if v == nil {
		return nil
	}
	if v.kind != kindClass || v.class.lineage == nil {
		d.fail(ErrDamaged, "a class was expected")
		return nil
	}
	return v.class
}

func (d *decoder) instance(tag uint64) *Value {
	c := d.class()
	if c == nil {
		d.fail(ErrDamaged, "an object has no class")
		return nil
	}
	v := d.remember(&Value{class: c})
	switch tag {
	case tagObject:
		d.object(v)
	case tagArray:
		d.array(v)
	case tagEnum:
		v.kind = kindText
		v.text, _ = d.value().Text()
	case tagClass:
		v.kind = kindClass
	}
	return v
}

func (d *decoder) object(v *Value) {
	if flags := v.class.flags; flags&externalizable != 0 {
		if flags&writesBlocks == 0 {
			d.fail(ErrDamaged, "only the class itself could find the end of an object")
		}
		v.items = d.annotation()
		return
	}
	for _, c := range v.class.lineage {
		for _, f := range c.fields {
			v.fields = append(v.fields, d.member(f.code))
		}
		if c.flags&hasWriteMethod != 0 {
			v.items = append(v.items, d.annotation()...)
		}
	}
}

func (d *decoder) array(v *Value) {
	v.kind = kindArray
	n := d.unsigned(4)
	if name := v.class.name; len(name) == len("[D") {
		d.bytes(n * primitiveSize(name[1]))
		return
	}
	for ; n > 0 && d.err == nil; n-- {
		v.items = append(v.items, d.value())
	}
}

// annotation reads what a class wrote by its own method, and returns the objects in it.
func (d *decoder) annotation() []*Value {
	var items []*Value
	for d.err == nil {
		switch d.unsigned(1) {
		case tagEndBlock:
			return items
		case tagBlock:
			d.bytes(d.unsigned(1))
		case tagLongBlock:
			d.bytes(d.unsigned(4))
		default:
			d.at-- // the tag is the value's
			items = append(items, d.value())
		}
	}
	return nil
}

// member reads a field of an object.
func (d *decoder) member(code byte) *Value {
	size := primitiveSize(code)
	if size == 0 {
		return d.value()
	}
	d.count()
	bits := d.unsigned(size)
	v := &Value{kind: kindNumber, number: float64(bits)}
	switch code {
	case 'Z':
		v.kind = kindBool
	case 'D':
		v.number = math.Float64frombits(bits)
	case 'F':
		v.number = float64(math.Float32frombits(uint32(bits)))
	case 'B', 'S', 'I', 'J':
		unused := 64 - 8*size
		v.number = float64(int64(bits<<unused) >> unused)
	}
	return v
}

// primitiveSize returns the bytes of a primitive type, or 0 for an object or an array.
func primitiveSize(code byte) uint64 {
	switch code {
	case 'B', 'Z':
		return 1
	case 'C', 'S':
		return 2
	case 'I', 'F':
		return 4
	case 'J', 'D':
		return 8
	}
	return 0
}
