"""Words that give away what a column or a row is for."""

import re

TARGET_NAME = re.compile(
    r"(.*[ _.])?(class(es)?|labels?|target)|species|outcome|diagnosis|category|variety|response"
    r"|survived|klasse|classe|clase|类别|标签|클래스",
    re.IGNORECASE,
)

ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _.-].*|index|idx|#|n[or]\.?|obs|serial|unnamed: ?\d+"
    r"|(row|sample|case|serial|record|s|sl|sr)[ _.]*(names?|number|num|no\.?|id|code.*)|row"
    r"|编号|序号|번호|순번)|.*[a-z]I[Dd]"
)

COORDINATE_NAME = re.compile(r"[xy][ _]?[\d₁₂]?", re.IGNORECASE)

UNIT_OR_TYPE = re.compile(
    r"|\(.*\)|\[.*\]|<.*>|[-:=+ ]+|[%$€£]|°.?|[kcmµn]?[gmsl][²³23]?(/\w+)?|h|min|ha|units?"
    r"|(kilo|centi|milli)?(gram|metre|meter|second)s?|years?|days|hours|minutes|degrees|percent"
    r"|[cdt]|continuous|discrete|string|numeric|number|text|int(eger)?|float|real|meta|ignore",
    re.IGNORECASE,
)

STATISTIC = re.compile(r"(mean|average|avg|median|min|max|std|sd|stdev|count)\.?:?", re.IGNORECASE)
