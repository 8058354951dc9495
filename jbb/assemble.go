package jbb

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// blockKind is a kind of description: its heading on the page, and its prefix in the .raw file.
type blockKind struct {
	title, raw string
	fields     form.Fields[*block]
	software   specresult.SoftwareKind
}

var (
	hardwareKind = &blockKind{"Hardware", "product.hw.system.", hardwareFields, ""}
	osKind       = &blockKind{"Operating System", "product.sw.os.", productFields, specresult.SoftwareOS}
	jvmKind      = &blockKind{"Java Virtual Machine", "product.sw.jvm.", productFields, specresult.SoftwareJVM}
	softwareKind = &blockKind{"Other Software", "product.sw.other.", productFields, specresult.SoftwareOther}
	deviceKind   = &blockKind{"Other Hardware", "product.hw.other.", productFields, ""}
	configKind   = &blockKind{"Hardware", "config.system.", configFields, ""}
	imageKind    = &blockKind{"OS Image", "config.osImages.", imageFields, ""}
	instanceKind = &blockKind{"JVM Instance", "config.jvmInstances.", instanceFields, ""}

	blockKinds = []*blockKind{hardwareKind, osKind, jvmKind, softwareKind, deviceKind, configKind, imageKind, instanceKind}
)

// block is one description in a page or a .raw file. Blocks refer to one another by label:
// a configuration to its hardware and its OS images, and an image to its operating system
// and its JVM instances.
type block struct {
	*form.Machine // its label, its hardware and what its notes held
	kind          *blockKind
	side          specresult.Role // empty where no title says
	at            form.Span
	under         string // the hardware that it is listed under

	base  reference // the hardware or the product that it configures
	parts []reference
	host  Host
	jvm   specresult.JVM

	product specresult.Software
	owner   string // the first system that uses it
}

// reference names a block, and says how many of it there are.
type reference struct {
	label string
	count int
	at    form.Span
}

type blockName struct {
	kind  *blockKind
	label string
}

// description gathers the blocks of a document, and builds its systems from them.
type description struct {
	draft
	blocks  []*block
	byLabel map[blockName][]*block
	copied  int // how many items the systems have taken from blocks
}

func describe(d draft) description { return description{draft: d, byLabel: map[blockName][]*block{}} }

// add starts a block, and opens it for the common fields.
func (d *description) add(kind *blockKind, label string, side specresult.Role, at form.Span) *block {
	b := &block{Machine: d.AddMachine("", label, 0), kind: kind, side: side, at: at}
	b.product.Kind = kind.software
	d.copy(len(kind.fields), at)
	name := blockName{kind, label}
	d.blocks, d.byLabel[name] = append(d.blocks, b), append(d.byLabel[name], b)
	return b
}

// find returns the block with a label, or nil. A label may serve both
// sides, and then the system under test comes first.
func (d *description) find(kind *blockKind, label string, side specresult.Role) *block {
	all := d.byLabel[blockName{kind, label}]
	if len(all) == 0 {
		return nil
	}
	first, last := all[0], all[len(all)-1]
	if first.side != side && (last.side == side || side == specresult.RoleDriver) {
		return last
	}
	return first
}

func (d *description) has(kind *blockKind) bool {
	return slices.ContainsFunc(d.blocks, func(b *block) bool { return b.kind == kind })
}

// assemble sets the Systems, those under test first, and the Topology.
func (d *description) assemble() {
	r := d.r
	d.FinishMachines()
	for i, typed := range r.Systems { // which for now are the blocks
		d.blocks[i].System = typed
	}
	r.Systems = nil
	configs := slices.DeleteFunc(slices.Clone(d.blocks), func(b *block) bool { return b.kind != configKind })
	for _, c := range configs {
		c.side = cmp.Or(c.side, d.impliedSide(c))
	}
	slices.SortStableFunc(configs, func(a, b *block) int { return cmp.Compare(b.side, a.side) })
	for _, c := range configs {
		d.addHost(c)
	}
	d.placeLooseBlocks()
	d.rekey()
}

// impliedSide tells a driver by what it runs, for a page that has lost its titles.
func (d *description) impliedSide(config *block) specresult.Role {
	var parts []specresult.JVMRole
	for _, ref := range config.parts {
		if image := d.find(imageKind, ref.label, ""); image != nil && d.copy(len(image.parts), ref.at) {
			for _, ref := range image.parts {
				parts = append(parts, partsOf(orEmpty(d.find(instanceKind, ref.label, "")).jvm.Role)...)
			}
		}
	}
	isTested := func(part specresult.JVMRole) bool {
		return places[d.r.Benchmark.Variant][part] != specresult.RoleDriver
	}
	if len(parts) == 0 || slices.ContainsFunc(parts, isTested) {
		return specresult.RoleSUT
	}
	return specresult.RoleDriver
}

func (d *description) addHost(config *block) {
	s := specresult.System{Role: config.side, Label: config.base.label}
	hardware := d.use(&s, hardwareKind, config.base)
	s.Hardware, s.Count = hardware.Hardware, cmp.Or(config.Count, hardware.Count)
	d.merge(&s, config)
	host := Host{System: s.Label, Nodes: hardware.host.Nodes, Available: hardware.host.Available, Environment: config.host.Environment}
	for _, imageRef := range config.parts {
		image := OSImage{Label: imageRef.label, Count: imageRef.count}
		described := d.use(&s, imageKind, imageRef)
		for _, ref := range described.parts {
			instance := d.use(&s, instanceKind, ref)
			if instance.kind == nil {
				continue
			}
			jvm := instance.jvm
			jvm.Product = orEmpty(d.find(jvmKind, instance.base.label, s.Role)).product.String()
			if n := int64(imageRef.count) * int64(ref.count); n <= math.MaxInt32 {
				jvm.Count = int(n)
			}
			s.JVMs, image.JVMs = append(s.JVMs, jvm), append(image.JVMs, JVMInstance{Label: ref.label, Role: jvm.Role, Count: ref.count})
		}
		host.Images = append(host.Images, image)
	}
	d.r.Systems, d.r.Topology = append(d.r.Systems, s), append(d.r.Topology, host)
}

// use gives a system what a block holds, after the product that the block configures.
// It returns an empty block if there is none with the label.
func (d *description) use(s *specresult.System, kind *blockKind, ref reference) *block {
	b := d.find(kind, ref.label, s.Role)
	if b == nil && d.Err() == nil {
		d.Diagnose("", ref.at, "nothing is described under the label %s", plain.Quote(ref.label))
	}
	if !d.copy(1, ref.at) || b == nil {
		return &block{Machine: new(form.Machine)}
	}
	switch kind {
	case imageKind:
		d.use(s, osKind, b.base)
	case instanceKind:
		d.use(s, jvmKind, b.base)
	}
	d.merge(s, b)
	return b
}

func (d *description) merge(s *specresult.System, b *block) {
	b.owner = cmp.Or(b.owner, s.Label)
	isProduct := b.product.Kind != "" && b.product != specresult.Software{Kind: b.product.Kind}
	items := len(s.Software) + len(b.Tuning) + len(b.Vulnerabilities) + len(b.Notes) + len(b.jvm.Args) + len(b.jvm.Bindings)
	if !d.copy(items, b.at) || (isProduct && slices.Contains(s.Software, b.product)) {
		return
	}
	if isProduct {
		s.Software = append(s.Software, b.product)
	}
	s.Software = append(s.Software, b.Software...)
	s.Tuning = append(s.Tuning, b.Tuning...)
	s.Vulnerabilities = append(s.Vulnerabilities, b.Vulnerabilities...)
	s.Notes = append(s.Notes, b.Notes...)
}

// copy counts items that a block or a system takes. A block is copied for each reference
// to it, so a small file could otherwise stand for a huge result.
func (d *description) copy(items int, at form.Span) bool {
	d.copied += items
	return d.WithinItems(at, d.copied, "items in its topology")
}

// placeLooseBlocks places the products that nothing refers to, such as other software:
// with the hardware that they are listed under, or else the first system of their side.
func (d *description) placeLooseBlocks() {
	systems := map[string]*specresult.System{}
	for i, s := range slices.Backward(d.r.Systems) {
		systems["label "+s.Label], systems["role "+string(s.Role)] = &d.r.Systems[i], &d.r.Systems[i]
	}
	for _, b := range d.blocks {
		switch s := cmp.Or(systems["label "+b.under], systems["role "+string(b.side)]); {
		case b.owner != "":
		case b.kind == hardwareKind:
			d.Diagnose(b.Label, b.at, "no configuration uses the hardware %s", plain.Quote(b.Label))
		case s != nil && strings.HasPrefix(b.kind.raw, "product"):
			d.merge(s, b)
		}
	}
}

// rekey puts the keys of each block under the first system that uses it.
func (d *description) rekey() {
	prefixes := map[string]string{}
	for _, b := range slices.Backward(d.blocks) {
		if b.kind == configKind {
			prefixes[b.Label] = b.owner + ".config"
		} else if b.owner != "" && b.owner != b.Label {
			prefixes[b.Label] = b.owner + "." + b.Label
		}
	}
	rekey := func(key *string) {
		if label, rest, _ := strings.Cut(*key, "."); prefixes[label] != "" && rest != "" {
			*key = prefixes[label] + "." + rest
		}
	}
	for i := range d.r.Source.Fields {
		rekey(&d.r.Source.Fields[i].Key)
	}
	for i := range d.r.Source.Diagnostics {
		rekey(&d.r.Source.Diagnostics[i].Key)
	}
}
