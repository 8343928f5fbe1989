package model

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/understudy-games/understudy/internal/general/portable"
)

// A file is the line "understudy model 2", and then a gzip stream, whose checksum
// shows any damage. The stream holds a line of JSON, and the four tables and the
// heads, each as a count and that many [storedRow], in little-endian order.
const (
	magic         = "understudy model "
	formatVersion = 2
	// mostBytes is far more than four full tables and a layout take.
	mostBytes = 16 << 20
)

// A storedRow has its weights as whole multiples of Unit.
type storedRow struct {
	Key        uint32
	Seen, Unit float32
	Weights    [width]int8
}

func store(r row) storedRow {
	s := storedRow{Key: r.key, Seen: r.seen, Unit: 1e-9}
	for _, w := range r.weights {
		s.Unit = max(s.Unit, portable.Abs(w)/math.MaxInt8)
	}
	for i, w := range r.weights {
		s.Weights[i] = int8(math.Round(float64(w / s.Unit)))
	}
	return s
}

// Encode returns the model's file. Its weights are rounded, so the model that is
// read back plays a little differently from m.
func (m *Model) Encode() ([]byte, error) {
	var file bytes.Buffer
	fmt.Fprintf(&file, "%s%d\n", magic, formatVersion)
	packed := gzip.NewWriter(&file)
	err := json.NewEncoder(packed).Encode(m)
	for _, rows := range [][]row{m.Net.value.rows(), m.Net.context.rows(), m.Net.move.rows(), m.Net.belief.rows(), m.Net.heads[:]} {
		stored := make([]storedRow, len(rows))
		for i, r := range rows {
			stored[i] = store(r)
		}
		err = errors.Join(err, binary.Write(packed, binary.LittleEndian, uint32(len(rows))), binary.Write(packed, binary.LittleEndian, stored))
	}
	err = errors.Join(err, packed.Close())
	return file.Bytes(), err
}

// Read reads a model's file.
func Read(r io.Reader) (*Model, error) {
	in := bufio.NewReader(r)
	first, err := in.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return nil, err
	}
	version, isModel := strings.CutPrefix(strings.TrimSpace(string(first)), magic)
	n, err := strconv.Atoi(version)
	switch {
	case !isModel || err != nil:
		return nil, errors.New("this is not a model from the train command")
	case n != formatVersion:
		return nil, fmt.Errorf("the model is in format %d, and this program reads format %d; train it again", n, formatVersion)
	}
	m, err := unpack(in)
	if err != nil {
		return nil, fmt.Errorf("the model is damaged: %w", err)
	}
	return m, nil
}

func unpack(in io.Reader) (*Model, error) {
	packed, err := gzip.NewReader(in)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(packed, mostBytes))
	if err != nil {
		return nil, err
	}
	header, tables, _ := bytes.Cut(data, []byte("\n"))
	m, rest := &Model{Net: NewNet()}, bytes.NewReader(tables)
	if err := json.Unmarshal(header, m); err != nil {
		return nil, err
	}
	for _, t := range []*table{&m.Net.value, &m.Net.context, &m.Net.move, &m.Net.belief} {
		rows, err := readRows(rest)
		if err != nil {
			return nil, err
		}
		for _, r := range rows {
			t.put(r)
		}
	}
	rows, err := readRows(rest)
	if err != nil {
		return nil, err
	}
	if len(rows) != heads || rest.Len() > 0 {
		return nil, errors.New("its nets have the wrong shape")
	}
	copy(m.Net.heads[:], rows)
	if r := m.Recipe; !m.Scoring.Sound() || r != nil && (r.Budget < 1 || r.Budget > MostBudget || !r.Sound()) {
		return nil, errors.New("its search settings are out of range")
	}
	return m, m.Layout.Check()
}

// MostBudget bounds [Recipe.Budget].
const MostBudget = 1_000_000

func readRows(in io.Reader) ([]row, error) {
	var count uint32
	if err := binary.Read(in, binary.LittleEndian, &count); err != nil {
		return nil, err
	}
	if count > mostRows {
		return nil, errors.New("it has too many rows")
	}
	stored, rows := make([]storedRow, count), make([]row, count)
	if err := binary.Read(in, binary.LittleEndian, stored); err != nil {
		return nil, err
	}
	for i, s := range stored {
		if !(s.Unit > 0 && s.Unit < 1000 && s.Seen > 0 && s.Seen < math.MaxFloat32) {
			return nil, errors.New("a weight is out of range")
		}
		rows[i].key, rows[i].seen = s.Key, s.Seen
		for j, w := range s.Weights {
			rows[i].weights[j] = s.Unit * float32(w)
		}
	}
	return rows, nil
}
