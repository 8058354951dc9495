package hotspot

import (
	"strings"
	"unicode"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/prose"
)

// proseWord matches a word of a sentence, with its punctuation.
var proseWord = plain.Pattern(`^[(*]*[A-Za-z]+(?:['’][a-z]+)?[)*,:;.!]*$`)

func isProse(arg string) bool { return !strings.HasPrefix(arg, "-") && proseWord().MatchString(arg) }

// isMention reports whether arg is an option, as a sentence may quote it.
func isMention(arg string) bool { return plain.HasAnyPrefix(strings.TrimLeft(arg, "`\"'"), "-X", "-D") }

func startsSentence(arg string) bool { return unicode.IsUpper(rune(strings.TrimLeft(arg, "(*")[0])) }

func endsSentence(arg string) bool { return strings.HasSuffix(arg, ".") || strings.HasSuffix(arg, "!") }

// deniedLength counts the arguments of a sentence that advises against options, if the line starts with one.
func (c Line) deniedLength() int {
	if strings.HasPrefix(c[0], "-") && (len(c) == 1 || strings.HasPrefix(c[1], "-")) {
		return 0 // as on most lines, there is no prose
	}
	lead := c.sentenceLength()
	if lead == len(c) || !isMention(c[lead]) || (lead > 0 && endsSentence(c[lead-1])) {
		return 0
	}
	// Lines are not told apart, so a denial covers the options that follow it directly,
	// and a verb takes back only those that "and" joins.
	denied, end := prose.Denies(c[:lead].sentence()), lead+1
	for end < len(c) && !endsSentence(c[end-1]) {
		next := end
		if isProse(c[end]) && prose.Joins(c[end]) && end < lead+lookahead {
			next++
		}
		if next == len(c) || !isMention(c[next]) || (next == end && !denied) {
			break
		}
		end = next + 1
	}
	tail := 0
	if !endsSentence(c[end-1]) && end < len(c) && isProse(c[end]) && !startsSentence(c[end]) {
		tail = c[end:].sentenceLength()
	}
	if retracted, plural := prose.Retracts(c[end : end+tail].sentence()); retracted && (plural || end == lead+1) {
		return end + tail
	}
	switch next := end + tail; {
	case !denied:
		return 0
	case next < len(c) && isMention(c[next]) && !endsSentence(c[next-1]):
		return end // words that lead up to the next option are judged with it
	default:
		return next
	}
}

func (c Line) sentence() string { return strings.ReplaceAll(strings.Join(c, " "), "’", "'") }

// sentenceLength counts the words of prose that the line starts with, up to the next sentence or command.
func (c Line) sentenceLength() int {
	for i, arg := range c[:min(len(c), lookahead)] {
		if !isProse(arg) || isJava(arg) {
			return i
		}
		if isAcronym := arg == strings.ToUpper(arg); i > 0 && (endsSentence(c[i-1]) || (startsSentence(arg) && !isAcronym)) {
			return i
		}
	}
	return min(len(c), lookahead)
}
