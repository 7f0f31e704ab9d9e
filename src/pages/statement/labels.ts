const ENGLISH = {
  editorial: "Editorial",
  time: "Time limit",
  memory: "Memory limit",
  inputFile: "Input file",
  outputFile: "Output file",
  kind: "Type",
  interactive: "Interactive",
  samples: "Samples",
  sampleInput: "Sample input",
  sampleOutput: "Sample output",
  subtasks: "Subtasks",
  subtask: "Subtask",
  points: "Points",
  constraints: "Constraints",
  requires: "Requires",
  copy: "Copy",
  copied: "Copied",
  problem: "Problem",
  sourceFile: "Source file",
  standardInput: "standard input",
  standardOutput: "standard output",
  untranslated: "This problem is not available in the language of this booklet.",
  noEditorial: "no editorial",
  pass: "run",
  passes: "Most runs on one test",
  outputOnly: "Output only",
  tests: "Tests",
};

export type PageLabels = typeof ENGLISH;

/** The words that a page adds to a statement: in its language ("zh", "pt-BR") where known, otherwise in English. */
export function labelsFor(language: string): PageLabels {
  const tag = language.toLowerCase().replace(/^zh[-_](tw|hk|mo|hant).*/, "zh_hant");
  const words = (TRANSLATIONS.get(tag) ?? TRANSLATIONS.get(tag.replace(/[-_].*/, "")))?.split("|");
  if (!words) return ENGLISH;
  return Object.fromEntries(Object.keys(ENGLISH).map((key, index) => [key, words[index]])) as PageLabels;
}

/** Each in the order of `ENGLISH`. */
const TRANSLATIONS = new Map(
  Object.entries({
    zh: "题解|时间限制|内存限制|输入文件|输出文件|题目类型|交互题|样例|样例输入|样例输出|子任务|子任务|分值|数据范围|依赖|复制|已复制|题目|源程序文件名|标准输入|标准输出|本题没有中文版本。|暂无题解|运行|最多运行次数|提交答案题|测试点",
    zh_hant:
      "題解|時間限制|記憶體限制|輸入檔案|輸出檔案|題目類型|互動題|範例|範例輸入|範例輸出|子任務|子任務|分數|限制|相依|複製|已複製|題目|原始碼檔名|標準輸入|標準輸出|本題沒有繁體中文版本。|暫無題解|執行|最多執行次數|提交答案題|測試點",
    ja: "解説|実行時間制限|メモリ制限|入力ファイル|出力ファイル|形式|インタラクティブ|入出力例|入力例|出力例|小課題|小課題|配点|制約|前提|コピー|コピーしました|問題|ソースファイル|標準入力|標準出力|この問題には日本語版がありません。|解説なし|実行|最大実行回数|出力のみ|テスト",
    ko: "해설|시간 제한|메모리 제한|입력 파일|출력 파일|유형|인터랙티브|예제|예제 입력|예제 출력|서브태스크|서브태스크|배점|제한|선행 조건|복사|복사됨|문제|소스 파일|표준 입력|표준 출력|이 문제는 한국어 버전이 없습니다.|해설 없음|실행|최대 실행 횟수|출력 전용|테스트",
    ru: "Разбор|Ограничение по времени|Ограничение по памяти|Входной файл|Выходной файл|Тип|Интерактивная|Примеры|Входные данные|Выходные данные|Подзадачи|Подзадача|Баллы|Ограничения|Необходимые подзадачи|Копировать|Скопировано|Задача|Файл решения|стандартный ввод|стандартный вывод|У этой задачи нет русской версии.|нет разбора|запуск|Наибольшее число запусков|С открытыми тестами|Тесты",
    de: "Lösung|Zeitlimit|Speicherlimit|Eingabedatei|Ausgabedatei|Typ|Interaktiv|Beispiele|Beispieleingabe|Beispielausgabe|Teilaufgaben|Teilaufgabe|Punkte|Beschränkungen|Setzt voraus|Kopieren|Kopiert|Aufgabe|Quelldatei|Standardeingabe|Standardausgabe|Diese Aufgabe gibt es nicht auf Deutsch.|keine Lösung|Lauf|Höchstzahl der Läufe|Nur Ausgabe|Tests",
    es: "Solución|Límite de tiempo|Límite de memoria|Archivo de entrada|Archivo de salida|Tipo|Interactivo|Ejemplos|Entrada de ejemplo|Salida de ejemplo|Subtareas|Subtarea|Puntos|Restricciones|Requiere|Copiar|Copiado|Problema|Archivo fuente|entrada estándar|salida estándar|Este problema no está disponible en español.|sin solución escrita|ejecución|Máximo de ejecuciones|Solo salida|Pruebas",
    fr: "Corrigé|Limite de temps|Limite de mémoire|Fichier d’entrée|Fichier de sortie|Type|Interactif|Exemples|Exemple d’entrée|Exemple de sortie|Sous-tâches|Sous-tâche|Points|Contraintes|Prérequis|Copier|Copié|Problème|Fichier source|entrée standard|sortie standard|Ce problème n’est pas disponible en français.|pas de corrigé|exécution|Nombre maximal d’exécutions|Sortie uniquement|Tests",
    pt: "Editorial|Limite de tempo|Limite de memória|Arquivo de entrada|Arquivo de saída|Tipo|Interativo|Exemplos|Exemplo de entrada|Exemplo de saída|Subtarefas|Subtarefa|Pontos|Restrições|Requer|Copiar|Copiado|Problema|Arquivo-fonte|entrada padrão|saída padrão|Este problema não está disponível em português.|sem editorial|execução|Máximo de execuções|Somente saída|Testes",
    sv: "Lösning|Tidsgräns|Minnesgräns|Indatafil|Utdatafil|Typ|Interaktivt|Exempel|Exempelindata|Exempelutdata|Deluppgifter|Deluppgift|Poäng|Gränser|Kräver|Kopiera|Kopierat|Problem|Källkodsfil|standard in|standard ut|Det här problemet finns inte på svenska.|ingen lösning|körning|Högsta antal körningar|Endast utdata|Testfall",
  }),
);
