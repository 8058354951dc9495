package narrative

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/disclosure/disclosure/internal/plain"
)

// token is a word, a number or a sign.
type token struct {
	span
	text string
	key  string // in lower case
}

// tokenShape gives a number its separators, and a word its digits: "1,200.5", "E5-2650", "p99.9".
// A script without spaces is divided only where it gives a scale or a period.
var tokenShape = plain.Pattern(`(` + markup + `|[*_"“”])|\d+(?:[.,_'’]\d+)*(?:e\d\b|[eE][+-]\d\d|(?: ?[x×] ?10)?\^\d\b)?|` +
	`[\p{Latin}\p{Cyrillic}µμ](?:_?[\p{Latin}\p{Cyrillic}]|[-_]?\d+(?:\.\d+)*)*|` +
	`[百千]万|(?:[^\P{Han}百千万萬亿億每毎秒]|[^\P{Hangul}만]|[\p{Hiragana}\p{Katakana}ー])+|\S`)

// tokenize divides text that starts at an offset of the document.
func tokenize(text string, offset int) (ts tokens) {
	for _, m := range tokenShape().FindAllStringSubmatchIndex(text, -1) {
		if word := text[m[0]:m[1]]; m[2] < 0 {
			ts = append(ts, token{span{offset + m[0], offset + m[1]}, word, strings.ToLower(word)})
		}
	}
	return ts
}

func (t token) isNumber() bool { return t.key != "" && plain.IsDigit(t.key[0]) }

func (t token) startsWith(letters ...*unicode.RangeTable) bool {
	r, _ := utf8.DecodeRuneInString(t.key)
	return unicode.In(r, letters...)
}

// isWord reports whether a token is a word that can describe or name something.
func (t token) isWord() bool {
	return t.startsWith(unicode.Lu, unicode.Ll) && !slices.Contains(stopWords, t.key)
}

// isPhrase reports whether a token is a run of Chinese, Japanese or Korean, which may hold several words.
func (t token) isPhrase() bool { return t.startsWith(unicode.Lo) }

var stopWords = strings.Fields(`a an the and or of to in on at for with from by is was are were as this its has when while but
	per using after before than that which vs it we our my under over less more each every across against about`)

// tokens may be indexed and sliced out of range with their methods, which gives nothing.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

func (ts tokens) is(i int, keys ...string) bool { return slices.Contains(keys, ts.at(i).key) }

// glued reports whether a token touches the one before it.
func (ts tokens) glued(i int) bool { return i > 0 && i < len(ts) && ts[i].from == ts[i-1].to }

func (ts tokens) slice(from, to int) tokens {
	to = max(min(to, len(ts)), 0)
	return ts[min(max(from, 0), to):to]
}

// String returns the tokens in lower case.
func (ts tokens) String() string { return strings.ToLower(ts.printed()) }

// printed returns the tokens with single spaces where they have any.
func (ts tokens) printed() string {
	var b strings.Builder
	for i, t := range ts {
		if i > 0 && !ts.glued(i) {
			b.WriteByte(' ')
		}
		b.WriteString(t.text)
	}
	return b.String()
}

// vocabulary gives words a meaning.
type vocabulary[T comparable] map[string]T

// newVocabulary takes the spellings of each meaning.
func newVocabulary[T comparable](spellings map[T]string) vocabulary[T] {
	v := vocabulary[T]{}
	for meaning, list := range spellings {
		for word := range strings.FieldsSeq(list) {
			v[undouble(word)] = meaning
		}
	}
	return v
}

func (v vocabulary[T]) of(t token) T { return v[undouble(t.key)] }

// undouble lets a long word match where scraped slides have doubled its letters. A short one is not safe: "too" is not "to".
func undouble(word string) string {
	const shortest = 6
	if len(word) < shortest {
		return word
	}
	return string(slices.Compact([]rune(word))) + "+"
}
