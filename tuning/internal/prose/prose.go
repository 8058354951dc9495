// Package prose tells whether the English round a setting denies it. Notes also
// quote values that were not in force: defaults, what was left undone, and what
// the reader is advised against. It knows set phrases only.
package prose

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// denials deny what follows them, as do words that end in "n't".
var denials = strings.Split(denialWords, "|")

const (
	denialWords = `not|never|cannot|dont|avoid|avoided|avoiding`
	denial      = `(` + denialWords + `|\w+n't|no need|no longer)`
	// lead is what may stand between a denial and what it denies.
	lead = `( (us(e|ed|ing)|set|settings?|r[ua]n|running|appl(y|ied|ying)|enable|add|put|pass|try|tried|do|ever|even|` +
		`need(ed)?|want|recommend(ed)?|advise|to|the|these|following|flags?|options?|sudo|java|any|help|from))*$`
	bad  = `(harmful|dangerous|unsafe|unwise|mistake|bad|poor|terrible|pointless|useless|unnecessary|counterproductive)`
	verb = `(is|was|has|been|be|could|should|must|later|then|best|will|would|can|may|does|did|are|were|have)`
	// hedge may stand anywhere among verbs.
	hedge = `((a|very|often|usually|only|also) )*`
	verbs = `(` + hedge + verb + ` )+` + hedge
	// notVerbs are those of "was not" and "shouldn't be".
	notVerbs = `(` + verb + ` )*(not|never|\w+n't) (` + verb + ` )*` + hedge
)

var (
	denies = plain.Pattern(`\b((` + denial + `|skip|skipped|against|without|` + bad + `( idea| practice)? to|` +
		denial + `( a)? (good|wise|safe)( idea| practice)? to)` + lead +
		`|(default( value| setting)? (is|was|of)|defaults to|by default,?|instead of|rather than)$)` +
		`|\(default$`)
	// seemsTo only seems to deny: "set to never", "not a bad idea to", "do not forget to".
	seemsTo = plain.Pattern(`(\bto|[:=]\S*) never` + lead + `|` + denial + `( a)? (` + bad + `( idea)?|forget) to` + lead)
	// lastNot finds the last "not", which denies the rest of its clause, or the clause's end.
	lastNot = plain.Pattern(`^.*(\bnot\b|[.,;:!] |\b(?:and|but|so|then) )`)

	retracts = plain.Pattern(`^(` + notVerbs + `(used|set|applied)` +
		`|(` + verbs + `(not|never)|\w+n't) ` + hedge + `(recommended|advised|needed|good|safe)` +
		`|` + verbs + `(reverted|removed|undone|avoided|discouraged|` + bad + `)` +
		`|(` + verbs + `)?` + hedge + `(hurts?|harms?|degrade[sd]?)` +
		`|(but|and|which|then) ((it|we|then|later|that|this|soon|has|have) )*(reverted (it|that)|was reverted|(undid|removed) it|` +
		`rolled it back|backed it out|made (things|it) worse))\b`)

	joins = plain.Pattern(`^[^\w.]*((and|or|nor)\W*)?$`)
)

// These hold a part of every phrase that denies, and of every one that retracts.
var (
	cues           = strings.Split(`not|no |n't|dont|never|avoid|skip|against|without|default|instead|rather|`+strings.Trim(bad, "()"), "|")
	retractionCues = strings.Split(`not|n't|never|avoid|revert|remove|und|discour|hurt|harm|degrade|back|worse|`+strings.Trim(bad, "()"), "|")
)

const (
	marks   = " \t\"'`*_"
	maxText = 120
)

// Denies reports whether the words before a setting deny it, as "Don't use", "We
// never ran", "Avoid:" and "The default is" do. "To avoid swapping, set" does not.
func Denies(before string) bool {
	if before == "" {
		return false
	}
	before = strings.ToLower(plain.Squeeze(before[max(len(before)-maxText, 0):]))
	// Few texts pass this test, which is quicker than the patterns.
	if !plain.ContainsAny(before, cues...) {
		return false
	}
	not := lastNot().FindStringSubmatch(before + " ")
	before = strings.TrimRight(before, marks+":")
	return (denies().MatchString(before) || (not != nil && not[1] == "not")) && !seemsTo().MatchString(before)
}

// Retracts reports whether the words after a setting take it back, as "was not
// used" and "but we reverted it" do, and whether they speak of several.
func Retracts(after string) (retracted, plural bool) {
	after = strings.ToLower(strings.TrimLeft(after[:min(len(after), maxText)], marks+"(,"))
	return after != "" && plain.ContainsAny(after, retractionCues...) && retracts().MatchString(after), plain.HasAnyPrefix(after, "are", "were", "have")
}

// Joins reports whether the text between two settings makes a list of them, so that one denial covers both.
func Joins(between string) bool { return joins().MatchString(between) }

// HasDenial reports whether the words that would name an option deny it, as in "Don't set Turbo".
func HasDenial(name string) bool {
	for word := range strings.SplitSeq(name, " ") {
		isDenial := func(d string) bool { return len(d) == len(word) && strings.EqualFold(d, word) }
		if strings.HasSuffix(word, "n't") || slices.ContainsFunc(denials, isDenial) {
			return true
		}
	}
	return false
}
