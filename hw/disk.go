package hw

import "cmp"

// Medium is what a disk stores its data on.
type Medium string

// The media of disks.
const (
	MediumHDD Medium = "HDD" // said so, or has a spindle speed
	MediumSSD Medium = "SSD" // said so, or is NVMe
	MediumRAM Medium = "RAM" // a file system in memory
)

// A Disk is a group of like drives.
type Disk struct {
	Count     int      `json:"count,omitempty"`
	Size      Capacity `json:"size_bytes,omitempty"` // of one drive
	Medium    Medium   `json:"medium,omitempty"`
	Interface string   `json:"interface,omitempty"` // "NVMe", "PCIe", "SAS", "SATA", "SCSI", "FC", "IDE" or "USB"
	RPM       int      `json:"rpm,omitempty"`
}

// String returns a line such as "2 x 600 GB SAS HDD, 10000 rpm".
func (d Disk) String() string {
	return join(", ",
		join(" ", stated("%d x", d.Count), stated("%v", d.Size), d.Interface, cmp.Or(string(d.Medium), "disk")),
		stated("%d rpm", d.RPM))
}

// ParseCapacity reads the first disk size in s, such as "1.92 TB". GiB and TiB
// are binary. A count is not applied: "2 x 600 GB" is 600 GB.
func ParseCapacity(s string) (Capacity, bool) {
	ts := scan(s)
	size := first(ts, ts.capacity)
	return size, size > 0
}

// capacity returns the disk size at token i, or 0. It passes over the speed of
// a link: "6Gb/s", "SATA 6G", "12Gb SAS".
func (ts tokens) capacity(i int) Capacity {
	size := quantity(ts, i, capacityUnit)
	linkUnit := ts.text(i+1) == "g" || (ts.text(i+1) == "gb" && ts.has("sas", "sata"))
	switch {
	case size == 0, ts.text(i+2) == "/" && ts.is(i+3, "s", "sec"):
		return 0
	case ts.is(i, "1.5", "3", "3.0", "6", "6.0", "12", "22.5", "24") && linkUnit:
		return 0
	case ts.is(i+2, "cache", "buffer"):
		return 0
	}
	return size
}

// ParseDisks reads drives from text such as "2 x 600GB 10K SAS, 1 x 1.92 TB
// NVMe". Of a volume and the drives that make it up, it returns the drives.
func ParseDisks(s string) []Disk {
	ts := scan(s)
	var (
		disks []Disk
		d     Disk
	)
	for i := range ts {
		count, size := ts.diskCount(i), ts.capacity(i)
		joined := d.Size > 0 && ts.is(i-1, "+", ",", ";", "and", "&")
		switch {
		case count > 0 && ts.is(i-1, "(", "of", "on", "=", ":") && d.Size > 0:
			d = Disk{} // that was the volume
		case count > 0 && ts.times(i-2) > 0: // "2 x 12 x 300 GB"
			count = int(min(int64(count)*int64(d.Count), maxCount))
		case count > 0 && (d.Count > 0 || d.Size > 0), joined && (size > 0 || d.contradicts(ts[i].text)):
			disks, d = d.appendTo(disks), Disk{}
		}
		d.Count, d.Size = cmp.Or(count, d.Count), cmp.Or(d.Size, size)
		d.read(ts, i)
	}
	return d.appendTo(disks)
}

// diskCount returns N if "N x" starts at token i, and is not the lanes in
// "PCIe 4 x4".
func (ts tokens) diskCount(i int) int {
	if i == 0 && ts.capacity(1) > 0 { // "two 300 GB drives"
		return ts.whole(0)
	}
	n := ts.times(i)
	if n > 0 && ts.is(i-1, "pcie", "gen", "raid") {
		return 0
	}
	return n
}

// contradicts reports whether w names another medium, and so another drive.
func (d Disk) contradicts(w string) bool {
	m := diskMedium(w)
	return m != "" && d.Medium != "" && m != d.Medium
}

// appendTo adds d to disks if it is known to be a drive.
func (d Disk) appendTo(disks []Disk) []Disk {
	if d.Medium == "" && d.Interface == "NVMe" {
		d.Medium = MediumSSD
	}
	mayBeACard := d.Interface == "" || d.Interface == "PCIe"
	if d.Size == 0 && d.Medium == "" && mayBeACard {
		return disks
	}
	return append(disks, d)
}

// read records what token i says of the drive, but for its size.
func (d *Disk) read(ts tokens, i int) {
	if ts.number(i) {
		if rpm := ts.rpm(i); rpm > 0 && d.Medium != MediumSSD {
			d.RPM, d.Medium = cmp.Or(d.RPM, rpm), MediumHDD
		}
		times := ts.text(i-1) == "*" || (ts.text(i-1) == "x" && !ts[i].glued) // "x4" counts lanes
		if times && d.Size > 0 {                                              // "120G SSD * 2"
			d.Count = cmp.Or(d.Count, ts.whole(i))
		}
		return
	}
	if ts.is(ts.previous(i), "non", "no", "not", "without") {
		return
	}
	if d.Medium == "" && !ts.is(ts.next(i), "cache", "backed") {
		d.Medium = diskMedium(ts[i].text)
	}
	// NVMe runs over PCIe, and says more.
	if d.Interface == "" || d.Interface == "PCIe" {
		d.Interface = cmp.Or(diskInterface(ts[i].text), d.Interface)
	}
}

func diskMedium(w string) Medium {
	switch w {
	case "ssd", "ssds", "solid", "flash":
		return MediumSSD
	case "hdd", "hdds", "rpm", "krpm":
		return MediumHDD
	case "tmpfs", "ramfs", "ramdisk":
		return MediumRAM
	}
	return ""
}

// rpm returns the spindle speed at token i: "7200 RPM", "7.2krpm" or "10K".
func (ts tokens) rpm(i int) int {
	rpm := ts[i].value
	switch ts.text(i + 1) {
	case "k", "krpm":
		if ts.is(i+2, "iops", "block", "blocks", "sector", "sectors") {
			return 0
		}
		rpm *= 1000
	case "rpm":
	default:
		return 0
	}
	if rpm < 4200 || rpm > 15500 { // "4K" is a sector size, and "1000RPM" a slip
		return 0
	}
	return int(rpm + 0.5)
}

func diskInterface(w string) string {
	switch w {
	case "nvme", "nvm":
		return "NVMe"
	case "pcie", "pci":
		return "PCIe"
	case "sas", "sasii", "nlsas":
		return "SAS"
	case "sata", "sataii", "sataiii", "satadom", "msata":
		return "SATA"
	case "scsi", "uscsi", "ultrascsi":
		return "SCSI"
	case "fc", "fcal", "fibre":
		return "FC"
	case "ide", "eide", "pata":
		return "IDE"
	case "usb":
		return "USB"
	}
	return ""
}
