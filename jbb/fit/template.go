package fit

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
)

// The launch script fills these in when it runs.
const (
	dateKey    = "jbb2015.test.date"
	versionKey = "jbb2015.product.SUT.sw.jvm.jvm_1.version"
	kitKey     = "jbb2015.benchmark.version"
)

// WriteTemplate writes the kit's description of a run, filled in from the machine and
// the plan, so that the run's reports name the real machine. What is unknown is blank.
// Save it as config/template-M.raw in the kit, or template-C.raw for a Composite plan.
// The launch script does so itself, and adds the date and the versions of the JVM and the kit.
func (p *Plan) WriteTemplate(w io.Writer) error {
	_, err := io.WriteString(w, p.heading()+dateKey+"=\n"+versionKey+"=\n"+p.template()+kitKey+"=\n"+kitKey+".date=\n")
	return err
}

func (p *Plan) template() string {
	var t template
	m := p.Machine.Hardware
	memory := figure(int(math.Round(float64(m.Memory) / float64(hw.GiB))))
	environment := "Non-virtual"
	if p.Machine.Platform.Virtual {
		environment = "Virtual"
	}
	t.block("test", "specLicense internalReference location testSponsor testedBy testedByName hwAvailability swAvailability",
		entry{"hwVendor", m.Vendor}, entry{"hwSystem", m.Model})
	t.block("test.aggregate.SUT", "vendor.url systemSource systemDesignation",
		entry{"vendor", m.Vendor}, entry{"totalSystems", "1"}, entry{"allSUTSystemsIdentical", "YES"},
		entry{"totalNodes", "1"}, entry{"allNodesIndentical", "YES"}, entry{"nodesPerSystem", "1"},
		entry{"totalChips", figure(m.Chips)}, entry{"totalCores", figure(m.Cores)}, entry{"totalThreads", figure(m.Threads)},
		entry{"totalMemoryInGB", memory}, entry{"totalOSImages", "1"}, entry{"swEnvironment", environment})

	const product = "vendor vendor.url available bitness notes"
	t.block("product.SUT.sw.jvm.jvm_1", product, entry{"name", fmt.Sprint("JDK ", p.JDK)})
	t.block("product.SUT.sw.os.os_1", product, entry{"name", p.Machine.OS().Name}, entry{"version", p.Machine.OS().Version})
	t.block("product.SUT.sw.other.other_1", product+" name version")
	t.block("product.SUT.hw.other.network_1", product+" name version")
	t.block("product.SUT.hw.system.hw_1",
		"vendor.url available formFactor cpuCharacteristics version otherCache disk file_system memoryDIMMS memoryDetails "+
			"networkInterface psuInstalled other sharedEnclosure sharedDescription sharedComment notes",
		entry{"name", m.Model}, entry{"vendor", m.Vendor}, entry{"model", m.Model},
		entry{"nSystems", "1"}, entry{"nodesPerSystem", "1"},
		entry{"cpuName", m.CPU.Name}, entry{"cpuFrequency", figure(int(m.CPU.Clock / hw.MHz))},
		entry{"chipsPerSystem", figure(m.Chips)}, entry{"coresPerSystem", figure(m.Cores)}, entry{"coresPerChip", figure(m.CoresPerChip)},
		entry{"threadsPerSystem", figure(m.Threads)}, entry{"threadsPerCore", figure(m.ThreadsPerCore)},
		entry{"primaryCache", caches(m, 1)}, entry{"secondaryCache", caches(m, 2)}, entry{"tertiaryCache", caches(m, 3)},
		entry{"memoryInGB", memory})

	instances := t.instances(p.JVMs)
	t.block("config.osImages.os_Image_1", "notes", entry{"jvmInstances", strings.Join(instances, ", ")}, entry{"os_product", "os_1"})
	t.list("config.osImages.os_Image_1.tuning", texts(p.OS.Settings))
	t.block("config.SUT.system.config_1", "tuning notes",
		entry{"osImages", "os_Image_1(1)"}, entry{"hw_product", "hw_1"}, entry{"nSystems", "1"}, entry{"swEnvironment", environment})

	// The reporter fills in the rest.
	t.block("result", "data compliant compliant.warning.waived.reason compliant.reason compliant.remedy")
	for key := range strings.FieldsSeq("category group.count metric.max-jOPS metric.critical-jOPS " +
		"SLA-10000-jOPS SLA-25000-jOPS SLA-50000-jOPS SLA-75000-jOPS SLA-100000-jOPS") {
		t.line("result."+key, "<set by reporter>")
	}
	t.block("spec", "updated.date", entry{"publication.date", "MMM DD, YYYY"}, entry{"disclosure.url", "OnSUBMISSION"})
	return t.String()
}

// A template is a Java properties file, whose values the reporter puts into its page as HTML.
type template struct{ strings.Builder }

type entry struct{ key, text string }

// block writes entries under a prefix, and then the keys in blank with no value.
func (t *template) block(prefix, blank string, entries ...entry) {
	for _, e := range entries {
		t.line(prefix+"."+e.key, html.EscapeString(plain.Printable(e.text)))
	}
	for key := range strings.FieldsSeq(blank) {
		t.line(prefix+"."+key, "")
	}
}

func (t *template) list(key string, items []string) {
	markup := ""
	for _, item := range items {
		markup += "<li>" + html.EscapeString(plain.Printable(item)) + "</li>"
	}
	if markup != "" {
		markup = "<ul>" + markup + "</ul>"
	}
	t.line(key, markup)
}

func (t *template) line(key, markup string) {
	t.WriteString("jbb2015." + key + "=")
	for _, unit := range utf16.Encode([]rune(markup)) {
		if unit > '~' || unit == '\\' {
			fmt.Fprintf(t, `\u%04x`, unit)
		} else {
			t.WriteByte(byte(unit))
		}
	}
	t.WriteByte('\n')
}

// instances describes the JVMs of each role, and returns their labels with their counts.
func (t *template) instances(jvms []JVM) (labels []string) {
	for _, kind := range []struct {
		role  specresult.JVMRole
		agent string
	}{{jbb.RoleComposite, "Composite"}, {jbb.RoleController, "Controller"}, {jbb.RoleBackend, "Backend"}, {jbb.RoleInjector, "TxInjector"}} {
		alike := slices.DeleteFunc(slices.Clone(jvms), func(jvm JVM) bool { return jvm.Role != kind.role })
		if len(alike) == 0 {
			continue
		}
		var bindings []string
		for _, jvm := range alike {
			if jvm.Binding.Tool != "" {
				bindings = append(bindings, bindingCommand(jvm.Binding).String())
			}
		}
		label := "jvm_" + kind.agent + "_1"
		t.block("config.jvmInstances."+label, "notes",
			entry{"agents", kind.agent}, entry{"jvm_product", "jvm_1"}, entry{"cmdline", alike[0].Args.String()})
		t.list("config.jvmInstances."+label+".tuning", slices.Compact(bindings))
		labels = append(labels, fmt.Sprintf("%s(%d)", label, len(alike)))
	}
	return labels
}

func figure(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n)
}

func caches(m hw.Machine, level int) string {
	var parts []string
	for _, c := range m.Caches {
		if c.Level == level {
			kind := string(cmp.Or(c.Kind, hw.CacheUnified))
			c.Level, c.Kind = 0, "" // reports put the kind after the size
			size := c.Size.String()
			parts = append(parts, strings.Replace(c.String(), size, size+" "+kind, 1))
		}
	}
	return strings.Join(parts, " + ")
}
