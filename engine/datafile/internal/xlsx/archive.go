package xlsx

import (
	"archive/zip"
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"weft/engine/datafile/internal/grid"
)

const (
	typesPart      = "[Content_Types].xml"
	linksNamespace = "http://schemas.openxmlformats.org/package/2006/relationships"
	declaration    = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
)

// archive is the zip file of a workbook, with the changes to its parts. Those without any are copied as they are.
type archive struct {
	// order names the parts. The maps' keys are in lower case, since a part's name has none.
	order   []string
	stored  map[string]*zip.File
	parsed  map[string]*element
	changed map[string]bool
	// unlinked are the parts to which a link was removed.
	unlinked []string
	// err is the first failure to read a part. Such a part seems empty, and the archive is not written.
	err error
}

func newArchive(files []*zip.File) *archive {
	a := &archive{stored: map[string]*zip.File{}, parsed: map[string]*element{}, changed: map[string]bool{}}
	for _, file := range files {
		if !a.has(file.Name) {
			a.order = append(a.order, file.Name)
			a.stored[keyOf(file.Name)] = file
		}
	}
	return a
}

func keyOf(part string) string { return strings.ToLower(grid.WithSlashes(part)) }

func (a *archive) has(part string) bool {
	return a.stored[keyOf(part)] != nil || a.parsed[keyOf(part)] != nil
}

func (a *archive) open(part string) (io.ReadCloser, error) {
	file := a.stored[keyOf(part)]
	if file == nil {
		return nil, fmt.Errorf("the part %q is missing", part)
	}
	return grid.OpenPart(file)
}

// read returns a part that is small enough to hold.
func (a *archive) read(part string) *element {
	if known := a.parsed[keyOf(part)]; known != nil {
		return known
	}
	root, err := a.load(part)
	if err != nil {
		a.err = cmp.Or(a.err, grid.Damaged(err))
		root = &element{}
	}
	a.parsed[keyOf(part)] = root
	return root
}

func (a *archive) load(part string) (*element, error) {
	content, err := a.open(part)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data, err := io.ReadAll(io.LimitReader(content, grid.MaxLineBytes))
	if err != nil {
		return nil, err
	}
	return parse(data)
}

// edit is read for one who changes the part.
func (a *archive) edit(part string) *element {
	a.changed[keyOf(part)] = true
	return a.read(part)
}

// store replaces a part, or adds it.
func (a *archive) store(part string, root *element) {
	if !a.has(part) {
		a.order = append(a.order, part)
	}
	a.parsed[keyOf(part)] = root
	a.changed[keyOf(part)] = true
}

// link leads from one part to another.
type link struct {
	// kind is the end of the link's type, such as worksheet.
	id, kind, part string
}

func linksPart(part string) string {
	folder, name := path.Split(part)
	return folder + "_rels/" + name + ".rels"
}

// links lists those from a part, or for "" from the archive itself.
func (a *archive) links(from string) (links []link) {
	if !a.has(linksPart(from)) {
		return nil
	}
	for _, entry := range a.read(linksPart(from)).all("Relationship") {
		target, absolute := strings.CutPrefix(grid.WithSlashes(entry.attr("Target")), "/")
		if !absolute {
			target = path.Join(path.Dir(from), target)
		}
		links = append(links, link{id: entry.attr("Id"), kind: path.Base(entry.attr("Type")), part: target})
	}
	return links
}

// linked lists the parts of one kind to which a part links.
func (a *archive) linked(from, kind string) (parts []string) {
	for _, l := range a.links(from) {
		if l.kind == kind {
			parts = append(parts, l.part)
		}
	}
	return parts
}

// addLink returns the new link's id. The target is relative to the part.
func (a *archive) addLink(from, linkType, target string) string {
	if !a.has(linksPart(from)) {
		a.store(linksPart(from), mustParse(`<Relationships xmlns="`+linksNamespace+`"/>`))
	}
	links := a.links(from)
	id := firstFree("rId", "", func(id string) bool {
		return slices.ContainsFunc(links, func(l link) bool { return l.id == id })
	})
	a.edit(linksPart(from)).add("Relationship", "Id", id, "Type", linkType, "Target", target)
	return id
}

func firstFree(prefix, suffix string, taken func(string) bool) string {
	for n := 1; ; n++ {
		if name := prefix + strconv.Itoa(n) + suffix; !taken(name) {
			return name
		}
	}
}

func (a *archive) unlink(from string, unwanted func(link) bool) {
	for _, l := range a.links(from) {
		if unwanted(l) {
			a.edit(linksPart(from)).removeIf(func(entry *element) bool { return entry.attr("Id") == l.id })
			a.unlinked = append(a.unlinked, l.part)
		}
	}
}

// reach adds a part and all that it leads to.
func (a *archive) reach(part string, found map[string]bool) {
	if found[keyOf(part)] {
		return
	}
	found[keyOf(part)] = true
	found[keyOf(linksPart(part))] = true
	for _, l := range a.links(part) {
		a.reach(l.part, found)
	}
}

// sweep removes the parts that only the removed links led to.
func (a *archive) sweep() {
	if len(a.unlinked) == 0 {
		return
	}
	needed := map[string]bool{}
	a.reach("", needed)
	all := maps.Clone(needed)
	for _, part := range a.unlinked {
		a.reach(part, all)
	}
	gone := func(part string) bool { return all[keyOf(part)] && !needed[keyOf(part)] }
	a.order = slices.DeleteFunc(a.order, gone)
	a.edit(typesPart).removeIf(func(entry *element) bool { return gone(strings.TrimPrefix(entry.attr("PartName"), "/")) })
}

func (a *archive) writeTo(file io.Writer) error {
	a.sweep()
	if a.err != nil {
		return a.err
	}
	zipped := zip.NewWriter(file)
	for _, part := range a.order {
		if err := a.writePart(zipped, part); err != nil {
			return err
		}
	}
	return zipped.Close()
}

func (a *archive) writePart(zipped *zip.Writer, part string) error {
	if !a.changed[keyOf(part)] {
		return zipped.Copy(a.stored[keyOf(part)])
	}
	entry, err := zipped.Create(part)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(entry, 64<<10)
	put(out, declaration)
	if err := a.parsed[keyOf(part)].write(out); err != nil {
		return err
	}
	return out.Flush()
}
