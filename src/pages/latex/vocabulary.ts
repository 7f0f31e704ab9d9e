import type { TextStyle } from "./pieces.ts";

function table(entries: string): Map<string, string> {
  return new Map(
    entries
      .trim()
      .split(/\s+/)
      .map((entry) => entry.split(/=(.*)/) as [string, string]),
  );
}

/** Each name of a space-separated list, with that list's value. */
function byName<Value>(lists: Record<string, Value>): Map<string, Value> {
  return new Map(
    Object.entries(lists).flatMap(([names, value]) => names.split(" ").map((name) => [name, value] as const)),
  );
}

export const SYMBOLS = new Map([
  ...table(String.raw`
    %=% $=$ &=& #=# _=_ {={ }=} dots=… ldots=… textellipsis=… textbackslash=\ textasciitilde=~ textasciicircum=^
    textunderscore=_ textless=< textgreater=> textbar=| textbraceleft={ textbraceright=} textdollar=$ slash=/
    textendash=– textemdash=— textquotesingle=' textquotedbl=" textquoteleft=‘ textquoteright=’ lq=‘ rq=’
    textquotedblleft=“ textquotedblright=” glqq=„ grqq=“ glq=‚ grq=‘ guillemotleft=« guillemotright=» flqq=« frqq=»
    og=« fg=» textbullet=• textperiodcentered=· textasteriskcentered=* textdegree=° degree=° celsius=℃ textcelsius=℃
    texttrademark=™ textregistered=® copyright=© textcopyright=© S=§ P=¶ dag=† ddag=‡ No=№ textnumero=№ textmu=µ
    pounds=£ textsterling=£ euro=€ EUR=€ texteuro=€ textcent=¢ textyen=¥ texttimes=× textpm=± textminus=− checkmark=✓
    textvisiblespace=␣ textrightarrow=→ textleftarrow=← textonehalf=½ LaTeX=LaTeX TeX=TeX
    ss=ß ae=æ AE=Æ oe=œ OE=Œ aa=å AA=Å o=ø O=Ø l=ł L=Ł i=ı j=ȷ dh=ð DH=Ð th=þ TH=Þ`),
  ...byName({ "quad qquad enspace space hfill ; : >": " ", ", thinspace": "\u202f", nobreakspace: "\u00a0" }),
  ...[" ", "\n", "\t"].map((blank) => [blank, " "] as const),
]);

/** The combining character of each. */
export const ACCENTS = table(
  "`=\u0300 '=\u0301 ^=\u0302 ~=\u0303 u=\u0306 .=\u0307 \"=\u0308 r=\u030a H=\u030b v=\u030c d=\u0323 c=\u0327 k=\u0328",
).set("=", "\u0304");

export const LIGATURES = table("\"---=— ---=— --=– ``=“ ''=” <<=« >>=» `=‘ '=’ \"`=„").set("~", "\u00a0");

/** They style their argument. Markdown has no underline, so that becomes emphasis. */
export const STYLE_COMMANDS = byName<TextStyle>({
  "emph textit textsl underline uline ul": { italic: true },
  textbf: { bold: true },
  "texttt t code path": { code: true },
  "sout st": { struck: true },
  "textrm textsf textsc textup textmd textnormal text mbox hbox fbox centerline uppercase MakeUppercase num numprint":
    {},
});

/** They style the rest of their group. */
export const STYLE_SWITCHES = byName<TextStyle>({
  "em it itshape sl slshape": { italic: true },
  "bf bfseries": { bold: true },
  "tt ttfamily": { code: true },
  "rm normalfont": { italic: false, bold: false, code: false },
});

/** Commands of layout alone, by the arguments that they take. See `NodeReader.arguments`. */
export const LAYOUT_COMMANDS = byName({
  "noindent indent centering raggedright raggedleft relax protect xspace ignorespaces unskip leavevmode null strut": "",
  "newpage clearpage cleardoublepage vfill hfil nobreak allowbreak sloppy fussy frenchspacing FloatBarrier - / @ !": "",
  "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge sf sc sffamily rmfamily scshape upshape":
    "",
  "hline hrule hrulefill endhead endfirsthead arraybackslash makeatletter makeatother begingroup endgroup long global":
    "",
  "maketitle displaystyle samepage boldmath endminipage": "",
  "pagebreak nopagebreak nolinebreak toprule midrule bottomrule addlinespace": "o",
  "vspace enlargethispage needspace Needspace": "sm",
  "problemname pagestyle thispagestyle cline hhline usetikzlibrary tikzset lstset selectlanguage graphicspath": "m",
  "balloon newlength linespread hyphenation hypersetup": "m",
  "documentclass usepackage color rowcolor cellcolor captionsetup setlist": "om",
  "setlength addtolength setcounter fontsize": "mm",
  definecolor: "mmm",
  rule: "omm",
});

/** Commands that only place or colour their last argument, by the arguments before it. */
export const BOX_COMMANDS = byName({
  "textcolor colorbox rotatebox foreignlanguage": "om",
  "makebox framebox": "oo",
  "makecell shortstack thead": "o",
  parbox: "ooom",
  raisebox: "moo",
  scalebox: "mo",
  resizebox: "smm",
  multicolumn: "mm",
  multirow: "omomo",
});

/** Environments that only place their contents, by their arguments. */
export const BOX_ENVIRONMENTS = byName({
  "document center centering flushleft flushright samepage small footnotesize large sloppypar framed": "",
  "figure figure* table table* mdframed": "o",
  "minipage subfigure subtable": "ooom",
  "wrapfigure wraptable": "omom",
  "multicols tutorial otherlanguage spacing adjustbox": "m",
  problem: "mmmmm",
});

export const TABLES = byName({ "tabular longtable tabu": "om", "tabular* tabularx tabulary": "mom" });

/** Whether the list is numbered. */
export const LISTS = byName({
  "itemize description compactitem shortitems": false,
  "enumerate compactenum shortnums": true,
});

export const HEADING_LEVELS = byName({ section: 2, subsection: 3, subsubsection: 4 });

/** The commands and environments of Polygon and BAPCtools that open a section, as places in `WORDS`. */
const SECTIONS = byName({
  "InputFile Input": 0,
  "OutputFile Output": 1,
  Interaction: 2,
  "Note Notes Explanation Explanations": 3,
  Scoring: 4,
});
const CAPTIONS = byName({ figure: 5, table: 6 });

const WORDS = new Map(
  Object.entries({
    en: "Input|Output|Interaction|Notes|Scoring|Figure|Table",
    zh: "输入格式|输出格式|交互方式|说明|评分方式|图|表",
    ja: "入力|出力|インタラクション|注記|配点|図|表",
    ko: "입력|출력|인터랙션|참고|배점|그림|표",
    ru: "Формат входных данных|Формат выходных данных|Протокол взаимодействия|Примечание|Система оценки|Рис.|Таблица",
    uk: "Вхідні дані|Вихідні дані|Протокол взаємодії|Примітка|Оцінювання|Рис.|Таблиця",
    de: "Eingabe|Ausgabe|Interaktion|Hinweise|Bewertung|Abbildung|Tabelle",
    es: "Entrada|Salida|Interacción|Notas|Puntuación|Figura|Tabla",
    fr: "Entrée|Sortie|Interaction|Remarques|Barème|Figure|Tableau",
    pt: "Entrada|Saída|Interação|Observações|Pontuação|Figura|Tabela",
    sv: "Indata|Utdata|Interaktion|Anmärkningar|Poängsättning|Figur|Tabell",
  }),
);

export function sectionTitle(name: string, language: string): string | undefined {
  return wordAt(SECTIONS.get(name), language);
}

export function captionTitle(kind: string, language: string): string | undefined {
  return wordAt(CAPTIONS.get(kind), language);
}

function wordAt(place: number | undefined, language: string): string | undefined {
  return (WORDS.get(language.replace(/[-_].*/, "")) ?? WORDS.get("en"))?.split("|")[place ?? -1];
}
