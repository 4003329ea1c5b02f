package export

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"tombola/lottery"
)

const (
	drawsPerPartition = 100_000
	maxPartitions     = 256
)

// playerRow is what a partition keeps of a draw or an entrant.
type playerRow struct {
	digest lottery.Digest
	Player
}

// A playerRow on disk is the digest, 1 if it won, its draws, the length of its texts, and those, one a line.
const (
	wonAt        = len(lottery.Digest{})
	drawsAt      = wonAt + 1
	lengthAt     = drawsAt + 4
	headerLength = lengthAt + 4
)

// partitions sorts rows into temporary files, each player's into one.
type partitions []*partition

type partition struct {
	file *os.File
	*bufio.Writer
}

func newPartitions(draws int64) (all partitions, err error) {
	for range min(draws/drawsPerPartition+1, maxPartitions) {
		file, err := os.CreateTemp("", "tombola-losers-")
		if err == nil {
			all = append(all, &partition{file, bufio.NewWriterSize(file, 16<<10)})
			err = os.Remove(file.Name()) // at once, so that not even a crash leaves players' ids behind
		}
		if err != nil {
			all.close()
			return nil, err
		}
	}
	return all, nil
}

func (all partitions) close() {
	for _, p := range all {
		_ = p.file.Close() // nothing in it is kept
	}
}

func (all partitions) add(row playerRow) error {
	p := all[(int(row.digest[0])<<8|int(row.digest[1]))%len(all)]
	packed := binary.BigEndian.AppendUint32(append(append(p.AvailableBuffer(), row.digest[:]...), 0), uint32(row.Draws))
	packed = binary.BigEndian.AppendUint32(packed, uint32(len(row.ID)+len(row.Level)+len(row.Name)+2))
	packed = append(append(append(append(append(packed, row.ID...), '\n'), row.Level...), '\n'), row.Name...)
	if row.Won {
		packed[wonAt] = 1
	}
	_, err := p.Write(packed)
	return err
}

// each visits the partition's rows in the order added.
func (p *partition) each(visit func(playerRow)) error {
	if err := p.Flush(); err != nil {
		return err
	}
	if _, err := p.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	reader, head := bufio.NewReader(p.file), make([]byte, headerLength)
	var texts []byte
	for {
		if _, err := io.ReadFull(reader, head); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		length := int(binary.BigEndian.Uint32(head[lengthAt:]))
		texts = slices.Grow(texts[:0], length)[:length]
		if _, err := io.ReadFull(reader, texts); err != nil {
			return err
		}
		id, rest, _ := strings.Cut(string(texts), "\n")
		level, name, _ := strings.Cut(rest, "\n")
		visit(playerRow{lottery.Digest(head), Player{ID: id, Name: name, Level: level, Draws: int64(binary.BigEndian.Uint32(head[drawsAt:])), Won: head[wonAt] == 1}})
	}
}
