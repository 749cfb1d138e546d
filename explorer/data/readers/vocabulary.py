"""Words that give away what a column or a row is for."""

import re
from functools import lru_cache


@lru_cache(maxsize=1024)
def words_of(name: str) -> str:
    """In lower case, with a space between words: "SalePrice_(€)" gives "sale price"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced)).casefold()


def is_called(name: str, *patterns: re.Pattern[str]) -> bool:
    """Do the words of a column's name match any of these?"""
    words = words_of(name)
    return any(pattern.fullmatch(words) for pattern in patterns)


# The patterns down to COORDINATE_NAME are for `is_called`.

TARGET_NAME = re.compile(
    r"class(es)?|outcome|(.* )?(labels?|target)|(class|target) (name|variable|value)s?"
    r"|species|diagnosis|variety|response|survived|dependent( variable)?"
    r"|klasse|classe|clase|ziel|cible|objetivo|etiqueta|класс|类别|标签|クラス|클래스"
)
"""Says outright that the column is to be predicted."""

TARGET_SYMBOL = re.compile(r"y( ?[inᵢ])?|f x")

POINT_NAME = re.compile(r"i|name|(data |training )?(point|example|instance|sample|observation)|id")
"""Over the names or the numbers of a homework sheet's points."""

WEIGHT_NAME = re.compile(
    r"((initial|starting|sample|instance|example) )?weights?( [wd].{0,4})?|w( ?[01₀₁])?( ?[inᵢ])?"
    r"|w ?[inᵢ] [01]|d ?[01₀₁t]( ?i)?|d i"
)

EVENT_NAME = re.compile(
    r"((is|has|was|got) ?)?(churn(ed)?|attrition|exited|left|default(ed)?|fraud(ulent)?|spam"
    r"|cancell?ed|approved|accepted|admit(ted)?|hired|purchased?|bought|buys?|clicked|converted"
    r"|subscribed|pass(ed)?|fail(ed|ure)?|success|won|win(ner)?|died|dead|death|survival|sick"
    r"|disease|result|decision|sentiment)|.* (class|outcome)"
)
"""Something that happens or does not, or a class of some sort: what classifiers are asked."""

CLASS_NAME = re.compile(
    r"(.* )?(category|type|kind|group|status|quality|grade|risk|disease|result|failure|default)"
)

AMOUNT_NAME = re.compile(
    r"(.* )?(price|sales|charges|costs?|salary|wages?|revenue|profit|value|rent|yield|demand"
    r"|strength|score)( (in )?(usd|eur|euros|dollars))?"
)

CIRCUMSTANCE_NAME = re.compile(
    r"(.* )?(year|month|day|weekday|hour|date|season|region|country|state|city|site|location"
    r"|latitude|longitude|lat|long?|sex|gender)"
)
"""When, where and who: recorded with most data, and seldom what is predicted."""

SPLIT_NAME = re.compile(
    r"(is )?train(ing)?( test| set)?|is test|test set|split|subset|partition|(cv |k ?)?fold"
)
SPLIT_VALUE = re.compile(r"train(ing)?|test(ing)?|val(id(ation)?)?|dev|holdout")

ID_NAME = re.compile(
    r"(.* )?id|id .*|index|idx|#|n[or]|obs|serial|unnamed \d+|row|(row|case|record)(id|names?)"
    r"|(row|sample|case|serial|record|s|sl|sr) ?(names?|number|num|no|code.*)|编号|序号|번호|순번"
)
NUMBERING_NAME = re.compile(r".+ (number|no|nr|code|key)")
"""An id if no value repeats; "page number" and "atomic number" may well be features."""

REMARK_NAME = re.compile(r"(.* )?(notes?|comments?|remarks?|description|text)")

COORDINATE_NAME = re.compile(r"[xy][ _]?[\d₁-₉iᵢ]?", re.IGNORECASE)

UNIT_OR_TYPE = re.compile(
    r"|\(.*\)|\[.*\]|<.*>|[-:=+ ]+|[%$€£]|°.?|[kcmµn]?[gmsl][²³23]?(/\w+)?|h|min|ha|units?"
    r"|(kilo|centi|milli)?(gram|metre|meter|second)s?|years?|days|hours|minutes|degrees|percent"
    r"|[cdt]|continuous|discrete|string|numeric|number|text|int(eger)?|float|real|meta|ignore",
    re.IGNORECASE,
)

STATISTIC = re.compile(r"(mean|average|avg|median|min|max|std|sd|stdev|count)\.?:?", re.IGNORECASE)
