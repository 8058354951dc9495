package specresult

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/disclosure/disclosure/internal/plain"
)

const versionSuffix = " version"

func (c *config) addProduct(key, name string) {
	if !plain.Absent(name) {
		c.add(item{AreaSoftware, key}, fact{canonical: words(name), shown: plain.Squeeze(name)})
	}
}

func (c *config) addSoftware(s *System) {
	for _, sw := range s.Software {
		// "Boot firmware" and "Management firmware" name parts, not products.
		if part := words(sw.Name); sw.Version != "" && strings.HasSuffix(part, " firmware") {
			c.addProduct(part+versionSuffix, sw.Version)
			continue
		}
		c.addProduct(string(sw.Kind), sw.Name)
		c.addProduct(string(sw.Kind)+versionSuffix, sw.Version)
	}
	if !slices.ContainsFunc(s.Software, func(sw Software) bool { return sw.Kind == SoftwareJVM }) {
		for _, jvm := range s.JVMs {
			c.addProduct(string(SoftwareJVM), jvm.Product)
		}
	}
	for _, v := range s.Vulnerabilities {
		c.addText(AreaSoftware, "vulnerability "+cmp.Or(v.CVE, words(v.Name)), string(v.Status))
	}
}

// dropSameProducts forgets the software that both describe in the same words,
// though one keeps the version apart and the other puts it in the name.
func dropSameProducts(a, b *config) {
	for _, it := range slices.Collect(maps.Keys(a.items)) {
		if it.area != AreaSoftware || strings.HasSuffix(it.key, versionSuffix) {
			continue
		}
		// Two makers do differ, but one that only one side names does not count.
		oneSided := slices.ContainsFunc(a.items[it], namesVendor) != slices.ContainsFunc(b.items[it], namesVendor)
		for _, c := range [...]*config{a, b} {
			if names := c.items[it]; oneSided {
				delete(c.items, it)
				for _, f := range names {
					c.add(it, fact{canonical: withoutVendor(f.canonical), shown: f.shown})
				}
			}
		}
		if version := (item{AreaSoftware, it.key + versionSuffix}); maps.Equal(a.vocabulary(it, version), b.vocabulary(it, version)) {
			for _, c := range [...]*config{a, b} {
				delete(c.items, it)
				delete(c.items, version)
			}
		}
	}
}

// withoutVendor removes a maker from the start of a name that [words] gave.
func withoutVendor(name string) string {
	for _, vendor := range [...]string{
		"microsoft", "ms", "oracle", "sun microsystems", "sun", "ibm", "bea", "hp", "hpe",
		"novell", "canonical", "apple", "vmware", "azul",
	} {
		if product, found := strings.CutPrefix(name, vendor+" "); found {
			return strings.TrimPrefix(product, "corporation ")
		}
	}
	return name
}

func namesVendor(f fact) bool { return withoutVendor(f.canonical) != f.canonical }

// vocabulary returns the set of words in the name and the version of a product.
func (c *config) vocabulary(name, version item) map[string]bool {
	set := map[string]bool{}
	for _, f := range slices.Concat(c.items[name], c.items[version]) {
		for word := range strings.FieldsSeq(f.canonical) {
			set[word] = true
		}
	}
	return set
}

// words returns a name in lower case, without trademark signs or punctuation.
// A version number stays whole, and stands apart from letters, so that "SP4"
// is "SP 4" but "8.1" is not "1.8".
func words(name string) string {
	name = strings.ToLower(name)
	for _, mark := range [...]string{"(r)", "(tm)"} {
		name = strings.ReplaceAll(name, mark, " ")
	}
	var b strings.Builder
	var last, separator rune
	for _, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '+' {
			if separator != 0 { // two in a row always end a word
				r = ' '
			}
			separator = r
			continue
		}
		digit, afterDigit := unicode.IsDigit(r), unicode.IsDigit(last)
		withinVersion := digit && afterDigit && strings.ContainsRune("._-", separator)
		switch {
		case last == 0:
		case withinVersion:
			b.WriteByte('.')
		case separator != 0 || digit != afterDigit:
			b.WriteByte(' ')
		}
		b.WriteRune(r)
		last, separator = r, 0
	}
	return b.String()
}
