package catalog

// Term is one value of an axis.
type Term struct {
	ID string `yaml:"id" json:"id"`
	// Names holds, for each locale, the name to show and then other everyday spellings.
	Names map[string][]string `yaml:"names" json:"names"`
}

// Occasion is a festival or an everyday reason to send a card.
type Occasion struct {
	Term     `yaml:",inline"`
	Undated  bool     `yaml:"undated" json:"undated"`     // wanted every day, so never on the calendar
	Fixed    bool     `yaml:"fixed" json:"fixed"`         // falls on the same Gregorian day every year
	Days     int      `yaml:"days" json:"days"`           // how long it lasts
	LeadDays int      `yaml:"lead_days" json:"lead_days"` // how long before it work should start
	Target   int      `yaml:"target" json:"target"`       // live cards wanted in each fitting locale
	Fresh    int      `yaml:"fresh" json:"fresh"`         // how many of those must be from this season
	Reach    float64  `yaml:"reach" json:"reach"`         // the share of a fitting locale's people who keep it
	Locales  []string `yaml:"locales" json:"locales"`     // where it is kept, most important first
	Deities  []string `yaml:"deities" json:"deities"`     // who fits, best first; none for a card without one
	Themes   []string `yaml:"themes" json:"themes"`       // what fits, best first
	Tone     string   `yaml:"tone" json:"tone"`           // one sentence for a designer
	Motifs   []string `yaml:"motifs" json:"motifs"`       // things to draw
	Avoid    []string `yaml:"avoid" json:"avoid"`         // things never to draw or say
}

// Locale is a language in a script.
type Locale struct {
	Term    `yaml:",inline"`
	Script  string   `yaml:"script" json:"script"`   // a key of unicode.Scripts
	Regions []string `yaml:"regions" json:"regions"` // ISO 3166-2 codes whose dates it follows
	Reach   float64  `yaml:"reach" json:"reach"`     // its audience, relative to the largest
}

// Deity is a deity or a revered figure.
type Deity struct {
	Term    `yaml:",inline"`
	Locales []string `yaml:"locales" json:"locales"` // where the planner offers it; none means everywhere
}
