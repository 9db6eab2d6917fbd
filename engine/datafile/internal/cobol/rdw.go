package cobol

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
)

const descriptorBytes = 4

// descriptor is a way to read the word before each record. Two of its bytes are a length, and the others are zero.
type descriptor struct {
	// high and low are the positions of the length's bytes.
	high, low    int
	countsItself bool
}

// descriptors has a mainframe's first.
var descriptors = []descriptor{
	{0, 1, true}, {0, 1, false}, {1, 0, true}, {1, 0, false}, {2, 3, true}, {2, 3, false}, {3, 2, true}, {3, 2, false},
}

// measure returns the bytes of a record with its word. It is 0 where the data ends within the word, and -1 where that is none.
func (d descriptor) measure(data []byte) int {
	if len(data) < descriptorBytes {
		return 0
	}
	size := int(data[d.high])<<8 | int(data[d.low])
	if !d.countsItself {
		size += descriptorBytes
	}
	if data[d.high^2] != 0 || data[d.low^2] != 0 || size <= descriptorBytes {
		return -1
	}
	return size
}

func (d descriptor) explain(data []byte, record int64) error {
	switch size := d.measure(data); {
	case size < 0:
		return fmt.Errorf("record %d starts with the bytes % X, which are no length of a record. "+
			"Transfer the file in binary with its record descriptor words, or change records in source_options", record, data[:descriptorBytes])
	case size > 0:
		return fmt.Errorf("record %d has a length of %d bytes, and the file ends after %d of them. It may be cut short",
			record, size-descriptorBytes, len(data)-descriptorBytes)
	}
	return fmt.Errorf("the file ends within the length of record %d. It may be cut short", record)
}

// trial is a walk through a file by one descriptor.
type trial struct {
	descriptor
	records int64
	longest int
	// trace tells apart two ways to split the same bytes.
	trace uint64
	err   error
}

// findDescriptor returns the one choice that fits the whole file. Where the start leaves only one, the reading confirms it.
func (f *File) findDescriptor(ctx context.Context) (descriptor, error) {
	const startBytes = 1 << 20
	fitting, err := f.tryAll(ctx, descriptors, startBytes)
	if err == nil && len(fitting) > 1 {
		fitting, err = f.tryAll(ctx, fitting, -1)
	}
	if err != nil {
		return descriptor{}, err
	}
	if len(fitting) > 1 {
		return descriptor{}, errors.New("the lengths before its records can be read in two ways, which both fit the file. " +
			"Have it written with records of one length")
	}
	return fitting[0], f.refuseBlocks(fitting[0])
}

// tryAll returns the choices that fit. After the whole file, those that split it alike count as one.
func (f *File) tryAll(ctx context.Context, choices []descriptor, limit int64) (fitting []descriptor, err error) {
	var passed []trial
	var furthest trial
	isSound := func(t trial) bool { return t.longest <= f.Layout.Size+descriptorBytes }
	explainsBetter := func(t trial) bool {
		return t.records > furthest.records || t.records == furthest.records && isSound(t) && t.longest > furthest.longest
	}
	for _, choice := range choices {
		t, err := f.try(ctx, choice, limit)
		switch {
		case err != nil:
			return nil, err
		case t.err == nil && (limit >= 0 || !slices.ContainsFunc(passed, func(other trial) bool { return other.trace == t.trace })):
			passed = append(passed, t)
		case t.err != nil && (furthest.err == nil || explainsBetter(t)):
			furthest = t
		}
	}
	if len(passed) == 0 {
		return nil, furthest.err
	}
	for _, t := range passed {
		if isSound(t) || !slices.ContainsFunc(passed, isSound) {
			fitting = append(fitting, t.descriptor)
		}
	}
	return fitting, nil
}

// try walks the file, or at least limit bytes of it where that is not negative.
func (f *File) try(ctx context.Context, choice descriptor, limit int64) (t trial, err error) {
	const longestRecord, prime = 1<<16 + descriptorBytes, 1099511628211
	content, file, err := f.content()
	if err != nil {
		return t, err
	}
	defer file.Close()
	in := bufio.NewReaderSize(content, 2*longestRecord)
	t.descriptor = choice
	for passed := int64(0); limit < 0 || passed < limit; t.records++ {
		word, _ := in.Peek(descriptorBytes)
		if len(word) == 0 {
			break
		}
		size := choice.measure(word)
		t.longest = max(t.longest, size)
		if record, _ := in.Peek(max(size, descriptorBytes)); size <= 0 || len(record) < size {
			t.err = choice.explain(record, t.records+1)
			break
		}
		_, _ = in.Discard(size)
		passed += int64(size)
		t.trace = t.trace*prime + uint64(size)
		if t.records%4096 == 0 && ctx.Err() != nil {
			return t, ctx.Err()
		}
	}
	return t, nil
}

// refuseBlocks stops at a first record that is itself several, each with its word.
func (f *File) refuseBlocks(choice descriptor) error {
	data, _, err := f.start(1 << 17)
	if err != nil || len(data) == 0 {
		return err
	}
	block, inner := data[descriptorBytes:choice.measure(data)], 0
	for size := choice.measure(block); size > 0 && size <= len(block); size = choice.measure(block) {
		block = block[size:]
		inner++
	}
	if inner > 1 && len(block) == 0 {
		return errors.New("its records are in blocks, each with a length of its own. Transfer it with only the records' descriptor words")
	}
	return nil
}
