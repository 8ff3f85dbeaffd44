package ingest

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// field is something that a column can mean.
type field int

const (
	fieldID field = iota
	fieldTitle
	fieldText
	fieldDescription
	fieldOccasion
	fieldLocale
	fieldDeity
	fieldTheme
	fieldScore
	fieldStatus
	fieldCreated
	fieldExpires
	fieldImage
	fieldBrief
	fieldDate
	fieldShares
	fieldImpressions
	fieldRegion
	fieldCount
)

// What else a column can be mapped to.
const (
	asAttribute = "attribute"
	asIgnored   = "ignore"
)

// spelling is a field's own name and then the other headers that mean it, surest first.
type spelling struct {
	field field
	names []string
}

func spelt(f field, names string) spelling { return spelling{f, strings.Fields(names)} }

// A header that often means something else is no synonym: an asset's "date" may be
// a century, its "url" a page, and its "state" Kerala.
var spellings = map[Kind][]spelling{
	Assets: {
		spelt(fieldID, "id asset_id card_id content_id post_id item_id creative_id template_id sku uuid slug आईडी"),
		spelt(fieldTitle, "title card_title asset_title name card_name asset_name headline heading शीर्षक"),
		spelt(fieldText, "text card_text greeting greeting_text message body content copy quote wish caption संदेश"),
		spelt(fieldDescription, "description desc summary alt_text विवरण"),
		spelt(fieldOccasion, "occasion occasions occasion_id occasion_name festival festivals festival_name event holiday त्योहार अवसर"),
		spelt(fieldLocale, "locale locale_id language lang language_code lang_code भाषा"),
		spelt(fieldDeity, "deity deities deity_id deity_name god goddess god_goddess देवता"),
		spelt(fieldTheme, "theme themes theme_id theme_name topic mood विषय"),
		spelt(fieldScore, "judge_score quality_score judge score"),
		spelt(fieldStatus, "status publish_status card_status is_active active स्थिति"),
		spelt(fieldCreated, "created_at created created_on created_date date_created creation_date date_added added_on published_at published_on publish_date uploaded_at upload_date"),
		spelt(fieldExpires, "expires_at expires expires_on expiry expiry_date expiration expiration_date valid_until valid_till"),
		spelt(fieldImage, "image image_path image_file image_url image_link img picture photo"),
		spelt(fieldBrief, "brief_id brief"),
	},
	Signals: {
		spelt(fieldID, "asset_id card_id content_id post_id item_id creative_id template_id asset card sku id"),
		spelt(fieldDate, "date day event_date report_date share_date timestamp datetime तारीख दिनांक"),
		spelt(fieldShares, "shares share_count shares_count share daily_shares num_shares no_of_shares number_of_shares total_shares forwards cumulative_shares lifetime_shares"),
		spelt(fieldImpressions, "impressions impression_count impression total_impressions views view_count total_views cumulative_impressions lifetime_impressions"),
	},
	Calendar: {
		spelt(fieldOccasion, "occasion occasion_id occasion_name festival festival_name holiday holiday_name event event_name name title subject summary त्योहार"),
		spelt(fieldDate, "date event_date festival_date holiday_date start_date start dtstart तारीख दिनांक"),
		spelt(fieldRegion, "region region_code state subdivision"),
	},
}

// statuses holds the words for each status of an asset.
var statuses = index(map[string]string{
	"published": "publish active live public online enabled visible yes y true 1",
	"staged":    "staging ready pending in_review review scheduled",
	"draft":     "drafts unpublished wip in_progress",
	"retired":   "archived archive inactive disabled deleted removed hidden expired offline no n false 0",
})

// regions holds the names of India and its states by ISO 3166 code.
var regions = index(map[string]string{
	"IN": "india all_india national all", "IN-AN": "andaman_and_nicobar_islands", "IN-AP": "andhra_pradesh",
	"IN-AR": "arunachal_pradesh", "IN-AS": "assam", "IN-BR": "bihar", "IN-CG": "chhattisgarh", "IN-CH": "chandigarh",
	"IN-DH": "dadra_and_nagar_haveli_and_daman_and_diu", "IN-DL": "delhi", "IN-GA": "goa", "IN-GJ": "gujarat",
	"IN-HP": "himachal_pradesh", "IN-HR": "haryana", "IN-JH": "jharkhand", "IN-JK": "jammu_and_kashmir",
	"IN-KA": "karnataka", "IN-KL": "kerala", "IN-LA": "ladakh", "IN-LD": "lakshadweep", "IN-MH": "maharashtra",
	"IN-ML": "meghalaya", "IN-MN": "manipur", "IN-MP": "madhya_pradesh", "IN-MZ": "mizoram", "IN-NL": "nagaland",
	"IN-OD": "odisha", "IN-PB": "punjab", "IN-PY": "puducherry", "IN-RJ": "rajasthan", "IN-SK": "sikkim",
	"IN-TN": "tamil_nadu", "IN-TR": "tripura", "IN-TS": "telangana", "IN-UK": "uttarakhand",
	"IN-UP": "uttar_pradesh", "IN-WB": "west_bengal",
})

// index maps each value, and each of its other names, to the value.
func index(names map[string]string) map[string]string {
	values := map[string]string{}
	for value, others := range names {
		for _, name := range append(strings.Fields(others), value) {
			values[squash(name)] = value
		}
	}
	return values
}

// squash drops what does not tell one header or keyword from another: case, width, spaces and punctuation.
func squash(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(s))
}

// meaning returns the spelling that a header has, and how far down its names. A
// remark in brackets, as in "Date (IST)", is looked past but ranks after every plain name.
func meaning(kind Kind, header string) (s spelling, rank int, ok bool) {
	if len(header) > 100 {
		return spelling{}, 0, false
	}
	bare, _, _ := strings.Cut(header, "(")
	for pass, key := range []string{squash(header), squash(bare)} {
		for _, s := range spellings[kind] {
			for rank, name := range s.names {
				if strings.ReplaceAll(name, "_", "") == key {
					return s, pass*len(s.names) + rank, true
				}
			}
		}
	}
	return spelling{}, 0, false
}
