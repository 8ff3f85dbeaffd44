package scope_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/scope"
)

// reading spells out what a planner takes from a question: "+" wants an id, "-" excludes it.
func reading(q scope.Question) string {
	parts := []string{string(q.Topic)}
	for _, axis := range catalog.Axes {
		for _, id := range *q.Filter.At(axis) {
			parts = append(parts, "+"+id)
		}
		for _, id := range *q.Except.At(axis) {
			parts = append(parts, "-"+id)
		}
	}
	for _, axis := range q.By {
		parts = append(parts, "by:"+string(axis))
	}
	if q.Worst {
		parts = append(parts, "worst")
	}
	if q.Count > 0 {
		parts = append(parts, fmt.Sprint(q.Count))
	}
	if q.Budget {
		parts = append(parts, "budget")
	}
	if !q.Period.IsZero() {
		parts = append(parts, q.Period.Since.String()+".."+q.Period.Until.String())
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

func TestWhatAViewQuestionAsks(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"How are we doing?":                                      "overview",
		"How are we doing on shares?":                            "performance",
		"Which theme is least popular?":                          "performance by:theme worst",
		"Which Holi theme is not working?":                       "performance +holi by:theme worst",
		"Where does Ganesha rank among the deities on shares?":   "performance +ganesha by:deity",
		"Which deity should we use for Pongal?":                  "performance +pongal by:deity",
		"Is Shiva our most shared deity?":                        "performance +shiva by:deity",
		"How did the prosperity theme do for Diwali?":            "performance +diwali +prosperity",
		"How many people saw our good morning cards?":            "performance +good-morning",
		"What is the gap in share rate between Tamil and Hindi?": "performance +ta +hi by:locale",
		"kaunsi theme sabse kamzor chal rahi hai":                "performance by:theme worst",
		"Holi shares since Monday":                               "performance +holi 2026-12-28..",
		"अक्टूबर से अब तक दिवाली के कितने शेयर हुए?":    "performance +diwali 2026-10-01..",
		"दिसंबर से पहले दिवाली की शेयर दर":              "performance +diwali ..2026-11-30",
		"october se december tak diwali ke shares":      "performance +diwali 2026-10-01..2026-12-31",
		"Which festivals start before Friday?":          "calendar by:occasion ..2027-01-07",
		"Is Vishu in April or March?":                   "calendar +vishu",
		"holi ki taiyari kab shuru karni hai":           "calendar +holi",
		"I need the Holi count by tomorrow":             "count +holi",
		"Count of blessing cards, language-wise":        "count +blessing by:locale",
		"how many non-Hindi Holi cards":                 "count +holi -hi",
		"Good morning, what's the Holi count?":          "count +holi",
		"Holi is coming up, how many cards do we have?": "count +holi",
		"pongal ku evlo cards irukku":                   "count +pongal",
		"Will Holi be ready by next week?":              "gaps +holi",
		"Which festivals don't have Tamil cards?":       "gaps +ta by:occasion",
		"Do we have Holi cards in every language?":      "gaps +holi by:locale",
		"Diwali is covered. What about Lohri?":          "gaps +lohri",
		"मैं अगले हफ़्ते बाहर हूँ, ईद की तैयारी कैसी चल रही है?": "gaps +eid-al-fitr",
		"How many weak Dussehra cards do we have?": "quality +dussehra worst",
		"Are any Holi cards past expiry?":          "freshness +holi",
	} {
		q := resolve(text)
		assert.Equal(t, scope.KindView, q.Kind, "%s: %v", text, q.Unapplied)
		assert.Equal(t, want, reading(q), text)
	}
}

func TestWhatTheViewCannotAnswerIsAMiss(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"Which cards were shared most?", "What is our most shared Diwali card?", "Top 10 Holi cards",
		"सबसे ज़्यादा शेयर होने वाला कार्ड कौन सा है?", "Which Diwali cards have expired?", "What is the oldest Holi card?",
		"How many Holi cards did we add last month?", "पिछले महीने दिवाली के कितने कार्ड बने?",
		"How many Holi cards will expire next month?", "How many Holi cards have never been shared?",
		"Share rate of top tier Holi cards", "Holi shares per day", "Holi share rate on Mondays", "Holi share rate on WhatsApp",
		"How many Holi cards are long?", "How many Holi cards show hands?", "होली के कितने कार्डों में किसान है?",
		"Teej is next week, are we ready?", "Is the Holi photoshoot ready?", "pongal ke cards odia me kaafi hai kya",
		"Make 0 Holi cards", "Make 2.5 Holi cards", "Who is Murugan?", "What did we commission for Holi?", "Approve the Holi briefs",
		"Don't make any more Diwali cards", "How did Diwali do compared to last year?", "Are Holi shares better than last month?", "पिछले साल के मुकाबले दिवाली के शेयर",
	} {
		assert.NotContains(t, []scope.Kind{scope.KindView, scope.KindCommission}, resolve(text).Kind, text)
	}
}

func TestWhatACommissionOrders(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]struct{ reading, wishes string }{
		"Commission 10 for Holi and 6 for Diwali":                {"+holi +diwali by:occasion 16", "6 for Diwali"},
		"Need 10 Christmas cards each in Malayalam and English":  {"+christmas +ml +en by:locale 20", ""},
		"Make 12 Holi cards, 4 of them funny":                    {"+holi 12", "4 of them funny"},
		"Make 12 Holi cards and 4 of them funny":                 {"+holi 12", "4 of them funny"},
		"Make 12 Holi cards, one of them funny, in Tamil":        {"+holi +ta 12", "one of them funny"},
		"Make Holi cards, 4 of them funny":                       {"+holi", "4 of them funny"},
		"Make 12 Holi cards, half in Tamil":                      {"+holi 12", "half in Tamil"},
		"Make 12 Holi cards with a few funny ones":               {"+holi 12", "few funny ones"},
		"Make 12 Diwali cards including at least 4 with Lakshmi": {"+diwali 12", "4 with Lakshmi"},
		"Make 12 Diwali cards, 4 of them without Lakshmi":        {"+diwali 12", "4 of them without Lakshmi"},
		"होली के 12 कार्ड बनाओ, उनमें से 4 तमिल में":             {"+holi 12", "उनमें से 4 तमिल में"},
		"holi ke 12 card banao, aadhe funny":                     {"+holi 12", "aadhe funny"},
		"Make 12 Holi cards: 8 in Hindi and 4 in Tamil":          {"+holi +hi +ta by:locale 12", "8 in Hindi 4 in Tamil"},
		"Make 12 Holi cards, 4 in Hindi and the rest in Tamil":   {"+holi +hi +ta by:locale 12", "4 in Hindi rest in Tamil"},
		"Make 10 for Holi, 6 for Diwali":                         {"+holi +diwali by:occasion 16", "6 for Diwali"},
		"holi ke 10 aur diwali ke 6 card banao":                  {"+holi +diwali by:occasion 16", "diwali ke 6 card banao"},
		"Make 10 Holi cards and 5 funny Diwali cards":            {"+holi +diwali by:occasion 15", "5 funny Diwali cards"},
		"Make some funny Holi cards":                             {"+holi +humour", ""},
		"We need Holi cards, make 10 of them in Hindi":           {"+holi +hi 10", ""},
		"Make 12 Holi cards, a third of them funny":              {"+holi 12", "third of them funny"},
		"Make 12 Holi cards, 25% funny":                          {"+holi 12", "25% funny"},
		"Make 12 Holi cards, not all funny":                      {"+holi 12", "not all funny"},
		"Make 12 Holi cards, all of them funny":                  {"+holi +humour 12", ""},
		"Make 12 Holi cards, at least one with Krishna":          {"+holi 12", "one with Krishna"},
		"Make cards for the rest of the Tamil festivals":         {"+ta by:occasion", ""},
		"We have 3 Holi cards, make 10 more in Tamil":            {"+holi +ta 10", ""},
		"Only 2 Pongal cards in Tamil, make 10":                  {"+pongal +ta 10", ""},
		"Make 10 calm and bright Holi cards":                     {"+holi 10", "calm bright"},
		"Make 10 calm, bright Holi cards":                        {"+holi 10", "calm bright"},
		"Draft briefs for Holi, due Friday":                      {"+holi ..2027-01-08", "due Friday"},
		"Make up to 20 Holi cards":                               {"+holi 20 budget", ""},
		"We have no Tamil cards for Holi, make 10":               {"+holi +ta 10", ""},
		"holi ke tamil cards nahi hai, 10 banao":                 {"+holi +ta 10", ""},
		"holi ke 10 card banao, krishna nahi":                    {"+holi -krishna 10", ""},
		"Make 10 Holi cards but don't make them funny":           {"+holi -humour 10", ""},
		"Make six calm Buddha cards for Mondays":                 {"+buddha 6", "calm Mondays"},
		"Make 10 Holi cards by 20 March":                         {"+holi 10 ..2027-03-20", "by 20 March"},
		"छठ के बारह कार्ड शुक्रवार तक बनवा दो":                   {"+chhath 12 ..2027-01-08", "शुक्रवार तक"},
		"Good morning! What should we make this week?":           {"2027-01-02..2027-01-03", ""},
	} {
		q := resolve(text)
		assert.Equal(t, scope.KindCommission, q.Kind, text)
		assert.Equal(t, want.reading, reading(q), text)
		assert.Equal(t, want.wishes, strings.Join(q.Unapplied, " "), text)
	}
}

func TestAWordThatOnlyResemblesANameIsNone(t *testing.T) {
	t.Parallel()
	for _, word := range []string{"Mahabali", "vibes", "puppies", "wives", "committee", "hangman", "vinegar", "bangles", "turkey", "whisky", "Kaliya"} {
		q := resolve("Make 10 Onam cards with " + word)
		assert.Equal(t, "+onam 10", reading(q), word)
		assert.Equal(t, []string{word}, q.Unapplied)
	}
	for typo, id := range map[string]string{"Mahakaali": "kali", "hanunan": "hanuman", "murukan": "murugan", "sarswati": "saraswati", "krsihna": "krishna"} {
		assert.Equal(t, []string{id}, resolve("Make 10 cards with "+typo).Filter.Deities, typo)
	}
}

func TestAQuotedWordDoesNotSetTheLanguage(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"Which cards say सुप्रभात?": "en", "How many தீபாவளி cards do we have?": "en", "दिवाली cards": "hi", "दिवाली के कितने cards are there?": "hi",
	} {
		assert.Equal(t, want, resolve(text).Language, text)
	}
	assert.Equal(t, []string{"मोरपंख"}, resolve("Which cards say मोरपंख?").Words)
}

func TestNotes(t *testing.T) {
	t.Parallel()
	for want, notes := range map[string][]string{
		"10":        {"make it 10 cards", "10 is enough", "reduce from 24 to 10", "make it 10 instead of 20", "20 is too many, make it 10", "20 ki jagah 10", "keep 10 of them", "make it 10, 4 of them funny", "10 cards, 4 with Lakshmi"},
		"15 budget": {"no more than 15"},
		"+family":   {"only family", "Only the family theme", "not bad, but only family"},
		"+hi":       {"Hindi instead", "change the language to Hindi", "Hindi please, and less gaudy"},
		"+hi -ta":   {"Hindi instead of Tamil", "not Tamil, Hindi", "switch from Tamil to Hindi", "replace Tamil with Hindi", "tamil ki jagah hindi"},
		"+ta":       {"no, Tamil only", "Tamil is not enough", "why no Tamil?"},
		"+ta 6":     {"only Tamil, 6 cards, warmer colours", "20 is too many, 6 in Tamil"},
		"-surya": {
			"no Surya", "remove the ones with Surya", "We don't want any Surya cards", "less Surya", "not so much Surya",
			"Surya is not appropriate here", "Surya nahi chahiye", "सूर्य हटा दो", "சூரியன் வேண்டாம்",
		},
		"-surya -humour": {"without Surya or humour"},
		"-surya +family": {"no Surya, only family", "Surya is wrong, use family"},
		"":               {"Warmer", "add 4 funny ones", "make 4 of them funny", "half in Tamil", "5 more", "2 lines at most", "need them by 10 January", ""},
	} {
		for _, note := range notes {
			assert.Equal(t, want, reading(scope.ResolveNote(catalog.Builtin(), note, today)), note)
			if slices.Contains([]string{"make it 10 cards", "only family", "no Surya", "Hindi instead"}, note) {
				assert.Equal(t, want, strings.TrimPrefix(reading(resolve(note)), "overview "), note)
			}
		}
	}
}

func TestANoteThatAsksForAnUnknownLanguageSaysSo(t *testing.T) {
	t.Parallel()
	for note, want := range map[string]string{
		"in Urdu instead": "Urdu", "Urdu instead": "Urdu", "make them in Odia, please": "Odia", "उर्दू में बनाओ": "उर्दू", "switch to Nepali": "Nepali",
		"Hindi instead": "", "no Urdu": "", "not in Urdu": "", "more Urdu calligraphy": "", "with Persian patterns": "", "Warmer": "", "in Gold": "",
		"polish the wording": "", "needs more polish": "", "More polish please": "", "need to polish": "", "thoda polish karo": "",
		"उर्दू नहीं, हिंदी में बनाओ": "", "उर्दू में नहीं": "", "urdu mein banao": "urdu",
	} {
		assert.Equal(t, want, scope.ResolveNote(catalog.Builtin(), note, today).UnknownLocale, note)
	}
}

func TestWordsAreWhatASearchCanLookFor(t *testing.T) {
	for text, want := range map[string]string{
		"Which cards say सुप्रभात?":       "सुप्रभात",
		"Which cards say Happy Diwali?":   "Diwali",
		"किस कार्ड में सुप्रभात लिखा है?": "सुप्रभात",
		"Why Pongal first?":                            "",
		"What do the Holi cards say?":                  "",
		"Which Holi cards mention Krishna?":            "Krishna",
		"Which Diwali cards show a peacock?":           "peacock",
		"How many Holi cards mention bhang?":           "bhang",
		"Show me cards similar to A-10442.":            "A-10442",
		"Which Holi cards are still in draft?":         "",
		"How many draft cards do we have for Onam?":    "",
		"How many Pongal cards did we make last year?": "",
		"Which cards were shared most?":                "",
	} {
		q := resolve(text)
		assert.Equal(t, scope.KindExplore, q.Kind, text)
		assert.Equal(t, want, strings.Join(q.Words, " "), text)
	}
	assert.NotEqual(t, scope.KindCommission, resolve("Which briefs did we commission for Ugadi?").Kind)
}

func TestAnOrderMayNameWhatTheTaxonomyLacks(t *testing.T) {
	t.Parallel()
	for want, texts := range map[[2]string][]string{
		{"Navroz", ""}: {
			"Commission 10 Navroz cards", "Make 10 cards for Navroz in Hindi", "Make 10 Navroz Hindi cards", "What should we make for Navroz?",
			"Navroz is next week. Make 10 cards.", "Make 10 calm Navroz cards with peacocks", "Make 5 cards for the Navroz festival", "Navroz ke 10 card banao",
			"Make 10 cards for Holi and Navroz", "Make 10 Navroz and Holi cards", "Make 10 cards for Holi, Navroz and Diwali", "Make 10 cards for Holi and for Navroz",
			"Make 10 Holi cards and Navroz cards", "Make 10 for Holi and 6 for Navroz", "Make 10 for Navroz and 6 for Holi", "Make 12 cards: 8 for Holi and 4 for Navroz",
			"Make 10 cards for Holi in Hindi and Navroz in Gujarati", "holi ke 10 aur Navroz ke 6 card banao",
		},
		{"Parsi New Year", ""}:   {"Make 10 Parsi New Year cards"},
		{"Eid Milad", ""}:        {"Commission 6 Eid Milad cards in Hindi"},
		{"Women's Day", ""}:      {"Make 10 Women's Day cards", "Make 10 cards for Women's Day"},
		{"navroz", ""}:           {"commission 10 navroz cards", "make 10 cards for navroz", "make 10 cards for holi and navroz", "holi aur navroz ke 10 card banao"},
		{"wedding", ""}:          {"Make 10 wedding cards"},
		{"नवरोज़", ""}:           {"नवरोज़ के 10 कार्ड बनाओ", "10 कार्ड नवरोज़ के लिए बनाओ", "होली और नवरोज़ के 10 कार्ड बनाओ", "होली के लिए और नवरोज़ के लिए 10 कार्ड बनाओ"},
		{"", "Urdu"}:             {"Commission 8 Eid cards in Urdu", "Make 8 Urdu Eid cards", "Make 8 Urdu cards", "Make 8 Eid cards, mostly in Urdu"},
		{"parsi new year", ""}:   {"make 10 parsi new year cards"},
		{"chinese new year", ""}: {"make 10 chinese new year cards"},
		{"पारसी नव वर्ष", ""}:    {"पारसी नव वर्ष के 10 कार्ड बनाओ"},
		{"eid milad", ""}:        {"make 10 cards for eid milad"},
		{"", "urdu"}:             {"make 8 eid cards in hindi and urdu", "make 8 eid cards in urdu, hindi and tamil", "make 12 eid cards: 8 in hindi and 4 in urdu"},
		{"", "odia"}:             {"make 8 holi cards in odia", "holi ke 8 card odia me banao"},
		{"", "उर्दू"}:            {"ईद के 8 कार्ड उर्दू में बनाओ", "ईद के 8 कार्ड हिंदी और उर्दू में बनाओ", "ईद के 8 कार्ड हिंदी में और उर्दू में बनाओ"},
		{"", "Garhwali"}:         {"Make 8 Holi cards in Garhwali", "Make 8 Holi cards in Hindi and Garhwali"},
		{"Navroz", "Urdu"}:       {"Make 8 Navroz cards in Urdu"},
		{}: {
			"Commission 10 cards with peacocks", "Make 10 Holi cards with peacocks", "Make 10 calm cards", "Make 10 Holi cards in gold",
			"Make 10 Eid cards with Persian patterns", "Make 10 Holi cards in Madhubani style", "Make 10 dancing Ganesha cards", "Make 10 cards for elders",
			"Make six calm Buddha cards for Mondays", "What should we make next? Something calm", "मोर वाले 10 कार्ड बनाओ", "Make 10 simple cards",
			"Our illustrator is off for Ramadan. What should we make next?", "Make 10 peacock Holi cards", "Make 10 Eid cards, not in Urdu",
			"Make 10 cards for Holi and for elders", "Make 10 cards for Holi and peacocks", "Make 10 cards for Holi and ship them by Friday",
			"Make 10 cards for Holi, Madhubani style", "Make 10 cards for Holi, Priya will draw them", "Make 10 Holi cards in Hindi, Instagram ready",
			"Make 10 Hindi Eid cards with Urdu calligraphy", "Make 10 cards with Rangoli and Diwali lamps", "Make 12 Holi cards, 4 of them for grandma",
			"होली और मोर वाले 10 कार्ड बनाओ", "holi ke 10 card banao hindi me aur chamkile", "make 10 peacock holi cards", "Make 10 calm new year cards",
		},
	} {
		for _, text := range texts {
			q := resolve(text)
			assert.Equal(t, scope.KindCommission, q.Kind, text)
			assert.Equal(t, want, [2]string{q.UnknownOccasion, q.UnknownLocale}, text)
		}
	}
}

func TestAQuestionMayAskAfterAnOccasionThatTheCalendarLacks(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"When is Navroz?": "Navroz", "when is parsi new year": "parsi new year", "when is eid milad": "eid milad", "When is Women's Day?": "Women's Day",
		"How many days until Navroz?": "Navroz", "Are we ready for Navroz?": "Navroz", "नवरोज़ कब है?": "नवरोज़", "navroz kab hai": "navroz",
		"When does the lease run out?": "", "When is my dentist appointment?": "", "When will it rain?": "", "When is the Holi photoshoot?": "",
		"Do we have enough peacock cards?": "", "Is Pongal covered in Odia?": "", "When is Holi in Mathura?": "", "Where are the gaps for elders?": "",
	} {
		q := resolve(text)
		assert.Equal(t, want, q.UnknownOccasion, text)
		assert.NotEqual(t, scope.KindView, q.Kind, text)
		assert.True(t, want == "" || q.Filter.IsEmpty(), text)
	}
}

func TestWhatIsDueIsAboutBriefs(t *testing.T) {
	t.Parallel()
	for want, texts := range map[string][]string{
		"due": {
			"Which briefs are due?", "Which briefs are still pending?", "What is due or overdue?", "Show me the briefs", "List the approved briefs",
			"कौन से ब्रीफ़ बाकी हैं?", "எந்த பிரீஃப்கள் நிலுவையில் உள்ளன?",
		},
		"due 2026-12-28..2027-01-03":                  {"What is due this week?", "What is due from the designers this week?", "इस हफ़्ते क्या ड्यू है?", "इस हफ़्ते कौन से ब्रीफ़ देने हैं?", "is hafte kya due hai"},
		"due ..2027-01-01":                            {"what's overdue", "Which briefs are late?", "Is anything past due?", "किन ब्रीफ़ की तारीख़ निकल गई है?", "kaunse briefs late hain"},
		"due ..2027-01-08":                            {"Which cards are due by Friday?"},
		"due 2027-01-08..2027-01-08":                  {"What's due on Friday?"},
		"calendar by:occasion 2027-02-01..2027-02-28": {"Which festivals are due next month?"},
		"due +holi":                                   {"When are the Holi cards due?"},
		"calendar +holi":                              {"When should we brief Holi?", "Are we late for Holi?"},
		"calendar 2026-12-28..2027-01-03":             {"Anything due to start this week?"},
	} {
		for _, text := range texts {
			q := resolve(text)
			assert.Equal(t, scope.KindView, q.Kind, "%s: %v", text, q.Unapplied)
			assert.Equal(t, want, reading(q), text)
		}
	}
}

func TestMostIsReadAsAllOnlyOpenly(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][2]string{
		"Make 12 Holi cards, most of them in Hindi":           {"+holi +hi 12", "most of them in Hindi"},
		"Make 12 Holi cards, most in Hindi":                   {"+holi +hi 12", "most in Hindi"},
		"Make 12 Holi cards, the majority in Hindi":           {"+holi +hi 12", "majority in Hindi"},
		"Make 12 mostly Hindi Holi cards":                     {"+holi +hi 12", "mostly Hindi"},
		"What should we make for Holi? Most of them in Hindi": {"+holi +hi", "Most of them in Hindi"},
		"होली के 12 कार्ड बनाओ, ज़्यादातर हिंदी में": {"+holi +hi 12", "ज़्यादातर हिंदी"},
		"Make 12 Holi cards, mostly funny":                        {"+holi 12", ""},
		"Make 12 Holi cards, most in Hindi and the rest in Tamil": {"+holi +hi +ta by:locale 12", ""},
		"What should we make most in Hindi?":                      {"+hi", ""},
	} {
		q := resolve(text)
		assert.Equal(t, want, [2]string{reading(q), strings.Join(q.Rounded, " ")}, text)
	}
}
