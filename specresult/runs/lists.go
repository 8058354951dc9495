package runs

import (
	"fmt"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// group puts together the items with one key, in the order in which the keys first appear.
func group[T any](list []T, key func(T) string) (groups [][]T) {
	place := map[string]int{}
	for _, item := range list {
		k := key(item)
		if _, seen := place[k]; !seen {
			place[k], groups = len(groups), append(groups, nil)
		}
		groups[place[k]] = append(groups[place[k]], item)
	}
	return groups
}

func distinct(texts []string) []string {
	return each(group(texts, func(s string) string { return s }), func(same []string) string { return same[0] })
}

func isStated(text string) bool { return text != "" }

func each[T, U any](list []T, of func(T) U) (made []U) {
	for _, item := range list {
		made = append(made, of(item))
	}
	return made
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// some lists names in a sentence, and counts those that would make it too long.
func some(names []string) string {
	const most = 24
	if len(names) > most {
		names = append(names[:most:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	return plain.Printable(strings.Join(names, ", "))
}

// join puts together the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(plain.Filter(parts, isStated), separator)
}
