package tuning

import (
	"slices"
	"strings"
)

// A Layer is the part of a system that a setting belongs to.
type Layer string

// The layers, from the hardware up.
const (
	LayerFirmware    Layer = "firmware"    // BIOS, UEFI and management controllers
	LayerBoot        Layer = "boot"        // the kernel's command line
	LayerOS          Layer = "os"          // the running operating system and its drivers
	LayerJVM         Layer = "jvm"         // a Java virtual machine
	LayerCompiler    Layer = "compiler"    // the flags that a program was built with
	LayerApplication Layer = "application" // the software under test
)

// A Method is the way in which a setting is applied. It is empty where the
// notes do not say, as for a choice in a firmware menu.
type Method string

// The methods, each with an example of its keys.
const (
	MethodSysctl      Method = "sysctl"      // vm.swappiness
	MethodSysfs       Method = "sysfs"       // transparent_hugepage.enabled
	MethodCommandLine Method = "cmdline"     // iommu
	MethodModule      Method = "module"      // RxDescriptors, with the module as its scope
	MethodInterface   Method = "interface"   // txqueuelen
	MethodUlimit      Method = "ulimit"      // ulimit.nofile
	MethodTuned       Method = "tuned"       // tuned.profile, and tuned.cpu.force_latency for a profile's own option
	MethodService     Method = "service"     // service.irqbalance
	MethodEnvironment Method = "environment" // MALLOC_ARENA_MAX
	MethodRegistry    Method = "registry"    // registry.largesystemcache, with the path as its scope
)

// A Setting is one knob and the value that it was given.
type Setting struct {
	Layer Layer `json:"layer"`
	// Key names the knob. One knob has one key, however it was spelt: a sysctl's
	// is its dotted name, and a menu option's is in snake_case.
	Key string `json:"key"`
	// Value is canonical enough to compare: "Disable" and "off" in a firmware
	// menu are both "disabled". It is empty for a bare switch, such as the
	// kernel parameter "nosmt". From a tuned profile, ">1024" only raises a knob,
	// and "<1024" only lowers it.
	Value string `json:"value"`
	// Scope is the part of the system that the value is confined to: a device,
	// an interface, a module, or "soft" or "hard" for a limit.
	Scope string `json:"scope,omitempty"`
	// Method says how the setting is applied.
	Method Method `json:"method,omitempty"`
	// Condition is what a machine must meet for the setting to apply, as a tuned
	// profile states it: "uname_regex=aarch64". Only [Check] evaluates it.
	Condition string `json:"condition,omitempty"`
	// Default is the default value, if the notes state one.
	Default string `json:"default,omitempty"`
	// Description is what the notes say about the setting.
	Description string `json:"description,omitempty"`
	// Text is the line as printed, without its bullet. Of a line longer than 512
	// bytes, it is only the setting's own part.
	Text string `json:"text,omitempty"`
}

// String returns the setting as "key=value", or "key[scope]=value".
func (s Setting) String() string {
	name := s.Key
	if s.Scope != "" {
		name += "[" + s.Scope + "]"
	}
	if s.Value == "" {
		return name
	}
	return name + "=" + s.Value
}

// Advice points to a setting or flag that probably does not do what its author
// meant.
type Advice struct {
	// Key names the setting or flag.
	Key string `json:"key"`
	// Message says what is wrong, and what was probably meant.
	Message string `json:"message"`
	// Text holds the offending words as printed, by which a caller can find the
	// line.
	Text string `json:"text,omitempty"`
}

// String returns the message.
func (a Advice) String() string { return a.Message }

// Lookup returns the setting that is in force for a name: the last one, if there
// are several.
//
// The name is a key, or any spelling that [Parse] knows for it: "vm.swappiness",
// "/proc/sys/vm/swappiness", "Hyper-Threading". A scope may follow in brackets,
// as in "ulimit.nofile[soft]". Without one, a setting with a scope is returned
// only if there is none for the whole machine. One with a Condition never is.
func Lookup(settings []Setting, name string) (Setting, bool) {
	key, scope, _ := strings.Cut(strings.TrimSuffix(name, "]"), "[")
	if s, ok := lastWithKey(settings, key, scope); ok {
		return s, true
	}
	// Each place knows other spellings.
	for _, place := range []Layer{LayerOS, LayerFirmware} {
		for _, spelt := range Parse(key+" = 1", place).Settings {
			if s, ok := lastWithKey(settings, spelt.Key, scope+spelt.Scope); ok {
				return s, true
			}
		}
	}
	if option, ok := lookupOption(key, ""); ok {
		return lastWithKey(settings, option.key, scope)
	}
	return Setting{}, false
}

func lastWithKey(settings []Setting, key, scope string) (found Setting, ok bool) {
	for _, s := range slices.Backward(settings) {
		if s.Key != key || s.Condition != "" {
			continue
		}
		if s.Scope == scope {
			return s, true
		}
		if scope == "" && !ok {
			found, ok = s, true
		}
	}
	return found, ok
}
