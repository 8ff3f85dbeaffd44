package memory

import "github.com/sutradhar/sutradhar/internal/fault"

// Settings tune how lessons form, fade and are recalled.
type Settings struct {
	// MinSupport is the number of distinct episodes from which a lesson influences plans.
	MinSupport int `koanf:"min_support"`
	// FalseLessonRate is the chance, over all comparisons and all passes, of ever
	// activating a lesson from shares that differ only by luck.
	FalseLessonRate float64 `koanf:"false_lesson_rate"`
	// HalfLifeDays is how long an evergreen lesson takes, without new evidence, to lose half its confidence.
	HalfLifeDays int `koanf:"half_life_days"`
	// HalfLifeSeasons is the same for a lesson about a dated occasion.
	HalfLifeSeasons float64 `koanf:"half_life_seasons"`
	// MinConfidence is where a fading lesson becomes decayed.
	MinConfidence float64 `koanf:"min_confidence"`
	// RecallTokens bounds what one recall puts into a prompt.
	RecallTokens int `koanf:"recall_tokens"`
	// Explore is the share of picks that set learned lessons aside to try something uncertain.
	Explore float64 `koanf:"explore"`
}

// DefaultSettings returns the settings that the benchmarks in docs/learning.md run with.
func DefaultSettings() Settings {
	return Settings{
		MinSupport:      3,
		FalseLessonRate: 0.05,
		HalfLifeDays:    365,
		HalfLifeSeasons: 3,
		MinConfidence:   0.25,
		RecallTokens:    400,
		Explore:         0.05,
	}
}

// Validate refuses a setting that is out of range.
func (s Settings) Validate() error {
	for _, rule := range []struct {
		ok   bool
		want string
	}{
		{s.MinSupport >= 1, "min_support must be at least 1"},
		{s.FalseLessonRate > 0 && s.FalseLessonRate <= 0.5, "false_lesson_rate must be above 0 and at most 0.5"},
		{s.HalfLifeDays > 0, "half_life_days must be above 0"},
		{s.HalfLifeSeasons > 0, "half_life_seasons must be above 0"},
		{s.MinConfidence >= 0 && s.MinConfidence <= 0.5, "min_confidence must be from 0 to 0.5"},
		{s.RecallTokens > 0, "recall_tokens must be above 0"},
		{s.Explore >= 0 && s.Explore <= 1, "explore must be from 0 to 1"},
	} {
		if !rule.ok {
			return fault.New(fault.Invalid, "the learning setting %s", rule.want)
		}
	}
	return nil
}
