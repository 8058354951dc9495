package dispatch

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/disclosure/disclosure/internal/fault"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// firstObject returns JSON from its first object on, or "" if it starts with none.
func firstObject(text string) string {
	if text = strings.TrimLeft(text, "[ \t\n"); !strings.HasPrefix(text, "{") {
		return ""
	}
	return text
}

func resemblesStored(text string) bool {
	return plain.ContainsAny(firstObject(text), `"schema"`, `{"benchmark"`)
}

// storedStart returns where stored results start, below any title or mail header, or -1.
func storedStart(head string) int {
	start := 0
	for line := range strings.Lines(head[:min(len(head), 2048)]) {
		if firstObject(head[start:]) != "" {
			if isStored(head[start:]) {
				return start
			}
			break
		}
		start += len(line)
	}
	return -1
}

// isStored reports whether JSON has the shape that this library writes, with its keys in any
// order. Any other JSON may be an outside format's own, which must see it first.
func isStored(head string) bool {
	decoder := json.NewDecoder(strings.NewReader(firstObject(head)))
	_, err := decoder.Token() // the brace
	starts := map[json.Token]byte{}
	for err == nil && decoder.More() {
		var key json.Token
		var value json.RawMessage
		if key, err = decoder.Token(); err == nil {
			err = decoder.Decode(&value)
			starts[key] = append(value, ' ')[0]
		}
	}
	// With sorted keys, the details or the source may run past the head.
	named := starts["kind"] != 0 && starts["schema"] != 0 || err != nil && starts["kind"]+starts["details"] != 0
	return starts["benchmark"] == '{' && named
}

// stored reads the stored form: a result, an array of them, or one a line. A result that is
// refused loses no other, and nor does a damaged line.
func (r Reader) stored(in *specresult.Input, start int, yield yielder) {
	head, src, n := strings.TrimSpace(in.Head()[start:]), in.Reader(), 1+strings.Count(in.Head()[:start], "\n")
	_, _ = io.CopyN(io.Discard, src, int64(start)) // part of the head, which is in memory
	if _, below, _ := strings.Cut(head, "\n"); !strings.HasPrefix(head, `{"`) || !strings.HasPrefix(strings.TrimLeft(below, "\n"), "{") && below != "" {
		r.values(in, src, n, strings.HasPrefix(head, "["), yield)
		return
	}
	lines := bufio.NewScanner(src)
	for lines.Buffer(nil, int(min(in.Limits().FileBytes, math.MaxInt32))); lines.Scan(); n++ {
		if !r.values(in, bytes.NewReader(lines.Bytes()), n, false, yield) {
			return
		}
	}
	if err := lines.Err(); err != nil {
		yield(nil, storedError(in, n, err))
	}
}

// values reads JSON that starts on a line, up to any damage. It reports whether the caller wants more.
func (r Reader) values(in *specresult.Input, src io.Reader, line int, array bool, yield yielder) bool {
	limited := &io.LimitedReader{R: src, N: in.Limits().FileBytes}
	decoder := json.NewDecoder(io.TeeReader(limited, (*lineCounter)(&line)))
	if array {
		_, _ = decoder.Token() // the bracket that the caller has seen
	}
	for ; ; limited.N = in.Limits().FileBytes {
		var raw json.RawMessage
		var broken error
		if array && !decoder.More() {
			_, broken = decoder.Token()
			array = broken != nil
		}
		if broken == nil {
			broken = decoder.Decode(&raw)
		}
		if errors.Is(broken, io.EOF) && !array {
			return true
		}
		if broken != nil && bytes.HasPrefix(unread(decoder, nil), []byte("```")) { // Markdown's fence
			if below, _ := io.ReadAll(limited); !bytes.Contains(append(unread(decoder, nil), below...), []byte(`"schema"`)) {
				return true
			}
			broken = errors.New("more stored results stand below the fence; put them all in one block")
		}
		if broken != nil && limited.N == 0 {
			broken = bufio.ErrTooLong
		}
		result, err := specresult.Result(nil), broken
		if err == nil {
			result, err = r.unmarshal(raw, in.Limits())
		}
		if err != nil {
			result, err = nil, storedError(in, line-bytes.Count(unread(decoder, raw), []byte("\n")), err)
		}
		if goOn := yield(result, err); !goOn || broken != nil {
			return goOn
		}
	}
}

// unread returns what a decoder holds, from the start of its last value, which is nil if that was broken.
func unread(decoder *json.Decoder, last []byte) []byte {
	ahead, _ := io.ReadAll(decoder.Buffered()) // it is in memory
	return bytes.TrimLeft(append(last, ahead...), " \t\n,")
}

type lineCounter int

func (c *lineCounter) Write(p []byte) (int, error) {
	*c += lineCounter(bytes.Count(p, []byte("\n")))
	return len(p), nil
}

// checkCounts refuses JSON that lists too much. An element may be two bytes here,
// and hundreds in memory.
func checkCounts(raw []byte, limits specresult.Limits) error {
	if bytes.Count(raw, []byte("{")) > limits.Lines {
		return fmt.Errorf("%w: the stored result has more than %d objects (Limits.Lines)", specresult.ErrTooLarge, limits.Lines)
	}
	if bytes.Count(raw, []byte(","))+bytes.Count(raw, []byte("[")) <= limits.Items {
		return nil
	}
	type container struct {
		key  string // that it stands under
		list bool
	}
	open, counts, key := []container{{}}, map[string]int{}, ""
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if token == json.Delim('}') || token == json.Delim(']') {
			open = open[:len(open)-1]
			continue
		}
		if inner := open[len(open)-1]; inner.list {
			key = inner.key
			most, limit := limits.Items, "Items"
			if key == "fields" || key == "diagnostics" { // the Source has an entry for each line
				most, limit = limits.Lines, "Lines"
			}
			if counts[key]++; counts[key] > most {
				return fmt.Errorf("%w: the stored result lists more than %d under %s (Limits.%s)", specresult.ErrTooLarge, most, plain.Quote(key), limit)
			}
		}
		switch token := token.(type) {
		case json.Delim:
			open = append(open, container{key, token == '['})
		case string:
			key = strings.ToLower(token)
		}
	}
	return nil
}

func (r Reader) unmarshal(raw []byte, limits specresult.Limits) (specresult.Result, error) {
	if err := checkCounts(raw, limits); err != nil {
		return nil, err
	}
	var head struct {
		Schema *specresult.Schema `json:"schema"`
		Kind   string             `json:"kind"`
	}
	if err := json.Unmarshal(raw, &head); err != nil {
		return nil, err
	}
	if head.Schema == nil || head.Kind == "" {
		return nil, fmt.Errorf(`%w: the JSON is not a stored result, which has a "schema" and a "kind"`, specresult.ErrUnknownFormat)
	}
	for _, f := range r.Formats {
		if f.Kind == head.Kind && f.New != nil {
			return r.decode(f, raw)
		}
	}
	if r.wanted != "" {
		return nil, fmt.Errorf("%w: a stored result of kind %s is not %s", specresult.ErrUnknownFormat, plain.Quote(head.Kind), r.wanted)
	}
	return nil, fmt.Errorf("%w: no format reads stored results of kind %s", specresult.ErrUnsupported, plain.Quote(head.Kind))
}

func (r Reader) decode(f specresult.Format, raw []byte) (result specresult.Result, err error) {
	defer recoverAs(&err, f.Kind)
	result = f.New()
	if err := json.Unmarshal(raw, result); err != nil {
		return nil, err
	}
	c := result.Common()
	c.Validity = cmp.Or(c.Validity, specresult.Unknown)
	r.omitFields(result)
	return result, nil
}

// storedError gives an error of encoding/json a kind and a place.
func storedError(in *specresult.Input, line int, err error) error {
	var placed *specresult.Error
	switch {
	case errors.As(err, &placed):
		return err
	case fault.HasKind(err):
	case errors.Is(err, bufio.ErrTooLong):
		err = fmt.Errorf("%w: the stored result has more than %d bytes (Limits.FileBytes)", specresult.ErrTooLarge, in.Limits().FileBytes)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		err = fmt.Errorf("%w: the stored result is cut short", specresult.ErrMalformed)
	default:
		err = fmt.Errorf("%w: the stored result cannot be read: %s", specresult.ErrMalformed, plain.Printable(plain.Shorten(err.Error(), 200)))
	}
	return in.Errorf(specresult.Position{Line: line}, "%w", err)
}
