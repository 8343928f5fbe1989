package model_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/understudy-games/understudy/internal/general/feature"
	"github.com/understudy-games/understudy/internal/general/model"
	"github.com/understudy-games/understudy/internal/general/portable"
	"github.com/understudy-games/understudy/internal/general/search"
	"github.com/understudy-games/understudy/internal/general/testgames"
)

var decision = model.Decision{Seats: 2, View: []feature.Feature{{Key: 7, Value: 1}, {Key: 9, Value: 0.5}}}

func small(t testing.TB) (*model.Model, []byte) {
	t.Helper()
	board := &feature.Board{Usual: make([]uint32, 42), Width: 7, Symbols: []uint32{1, 2}, Placed: true, Places: map[uint32]int{uint32(portable.Hash("4")): 3}}
	m := &model.Model{
		Game: "four-in-a-row", RulesVersion: 1, Variant: "two", View: "testgames.v1.FourInARowView", Net: model.NewNet(),
		Layout: feature.Layout{"1": {Length: 42, Board: board}, "2": {Length: 1}}, Recipe: &model.Recipe{Budget: 100},
	}
	for range 300 {
		m.Net.LearnForecast(&decision, model.Forecast{Values: search.Values{0.9, 0.1}}, 1)
	}
	file, err := m.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return m, file
}

func TestAFileKeepsWhatWasLearned(t *testing.T) {
	_, file := small(t)
	m, err := model.Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if got := m.Net.Forecast(&decision).Values[0]; portable.Abs(got-0.9) > 0.02 {
		t.Errorf("the value is %v, not 0.9", got)
	}
}

func TestAWrongFileIsRefusedWithTheCause(t *testing.T) {
	m, file := small(t)
	flipped := slices.Clone(file)
	flipped[len(file)/2] ^= 1
	m.Recipe.Budget = 1 << 40
	endless, _ := m.Encode()
	m.Recipe, m.Scoring.Leads = nil, 1
	unitless, _ := m.Encode()
	for _, c := range []struct {
		file  []byte
		cause string
	}{
		{nil, "not a model"},
		{[]byte(`{"game": "laska"}`), "not a model"},
		{bytes.Replace(file, []byte("model 2"), []byte("model 3"), 1), "format 3"},
		{flipped, "damaged"},
		{file[:len(file)-1], "damaged"},
		{append(slices.Clone(file), "more"...), "damaged"},
		{endless, "out of range"},
		{unitless, "out of range"},
	} {
		if _, err := model.Read(bytes.NewReader(c.file)); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("the error is %v, and should say %q", err, c.cause)
		}
	}
}

func TestAModelIsTiedToItsRules(t *testing.T) {
	for cause, change := range map[string]func(*model.Model){
		`for the game "dice"`: func(m *model.Model) { m.Game = "dice" },
		"version 2":           func(m *model.Model) { m.RulesVersion = 2 },
		"whose view":          func(m *model.Model) { m.View = "other.View" },
		"no variant":          func(m *model.Model) { m.Variant = "three" },
		"no options":          func(m *model.Model) { m.Options = map[string]string{"size": "9"} },
	} {
		m, _ := small(t)
		if err := m.Check(testgames.FourInARow); err != nil {
			t.Fatal(err)
		}
		change(m)
		if err := m.Check(testgames.FourInARow); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("the error is %v, and should say %q", err, cause)
		}
	}
}

// FuzzRead changes what lies under the checksum. Whatever is accepted must be safe to play with.
func FuzzRead(f *testing.F) {
	_, file := small(f)
	first, rest, _ := bytes.Cut(file, []byte("\n"))
	packed, _ := gzip.NewReader(bytes.NewReader(rest))
	content, _ := io.ReadAll(packed)
	f.Add(content)
	f.Fuzz(func(t *testing.T, content []byte) {
		file := bytes.NewBufferString(string(first) + "\n")
		packed := gzip.NewWriter(file)
		if _, err := packed.Write(content); err != nil || packed.Close() != nil {
			t.Fatal(err)
		}
		m, err := model.Read(file)
		if err != nil {
			return
		}
		g := testgames.FourInARow
		state, _, _ := g.Start("two", "", nil)
		guide := model.NewGuide(m.Net, feature.NewSchema(g.Info().View, m.Layout, 2), 2)
		if guide.Look(state, 0, state.Legal(0), nil); len(guide.Chances()) != 7 {
			t.Error("there is not a chance for each move")
		}
	})
}
