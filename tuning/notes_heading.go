package tuning

import "strings"

// A headingWord is what a word of a heading says.
type headingWord struct {
	layer                    Layer
	known, title, parameters bool
	kernel                   bool
}

var headingWords = byWords(map[string]headingWord{
	"bios uefi firmware rbsu bmc ilo idrac imm irmc": {known: true, layer: LayerFirmware},
	"os operating linux windows sysctl":              {known: true, layer: LayerOS},
	"jvm java":                                       {known: true, layer: LayerJVM},
	"application":                                    {known: true, layer: LayerApplication},
	"kernel kernal":                                  {known: true, kernel: true}, // as published
	"boot grub cmdline":                              {known: true, kernel: true, parameters: true},

	"parameter parameters params arguments args command line":                                {known: true, title: true, parameters: true},
	"setting settings configuration tunes tuning tunings options option notes setup changes": {known: true, title: true},
	"system platform power scheme management changed from default defaults and non":          {known: true},
})

// cutHeading reads a line such as "BIOS Settings", or the label of one such as
// "Kernel parameters: nosmt", and returns the layer that it names.
func cutHeading(s string) (layer Layer, rest string, ok bool) {
	const maxHeading = 120
	title, rest, titled := strings.Cut(s, ":")
	rest = skipBlanks(rest)
	// A sentence that ends in a colon introduces a list, whatever else it says.
	introduces := titled && rest == ""
	var ofKernel, parameters bool
	for word, tail := cutAlnum(title); word != ""; word, tail = cutAlnum(tail) {
		w := folded(headingWords, word)
		if (!w.known && !introduces) || len(title) > maxHeading {
			return "", "", false
		}
		if layer == "" || w.layer == LayerFirmware {
			layer = w.layer
		}
		titled, ofKernel, parameters = titled || w.title, ofKernel || w.kernel, parameters || w.parameters
	}
	if ofKernel && layer != LayerFirmware {
		layer = map[bool]Layer{false: LayerOS, true: LayerBoot}[parameters]
	}
	return layer, rest, layer != "" && titled
}
