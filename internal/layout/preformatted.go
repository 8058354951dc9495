package layout

import (
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/disclosure/disclosure/internal/decode"
)

// unseen matches the markup around a page's content.
const unseen = `(?:\s|<!--.*?-->|<title>[^<]*</title>|<style[^>]*>[^<]*</style>|</?(?:!doctype|html|head|meta|link|body)\b[^>]*>)*`

var opensPre, closesPre = regexp.MustCompile(`(?is)^` + unseen + `<pre\b[^>]*>`), regexp.MustCompile(`(?is)^(?:</pre\s*>` + unseen + `)?$`)

// Preformatted returns the text of a page that shows one <pre> and nothing else,
// which is how a browser saves a text file. The lines keep their numbers.
func Preformatted(page string) (text string, ok bool) {
	head := page[:min(len(page), 4<<10)]
	if !strings.Contains(head, "<pre") && !strings.Contains(head, "PRE") {
		return "", false
	}
	above := opensPre.FindString(head)
	text, _, _ = strings.Cut(page[len(above):], "<")
	if above == "" || !closesPre.MatchString(page[len(above)+len(text):]) {
		return "", false
	}
	if text = strings.Map(plainRune, html.UnescapeString(text)); IsHTML(text) {
		return "", false
	}
	return strings.Repeat("\n", strings.Count(above, "\n")) + text, true
}

// plainRune keeps an entity from bringing back what decoding takes out of a text.
func plainRune(r rune) rune {
	if unicode.IsControl(r) && !unicode.IsSpace(r) {
		return -1
	}
	return decode.Plain(r)
}
