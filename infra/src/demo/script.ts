/** A small project with a failing test. It needs nothing but bash, so it runs in any sandbox. */
export const DEMO_PROJECT: Record<string, string> = {
  "slug.sh": `# Turns a title into the last part of a URL.
slug() {
  echo "$1" | tr -cs '[:alnum:]\\n' '-' | sed 's/^-//; s/-$//'
}
`,
  "test.sh": `. ./slug.sh
failed=0
check() {
  got=$(slug "$1")
  if [ "$got" = "$2" ]; then echo "ok    $1"; else echo "FAIL  $1: got $got, want $2"; failed=1; fi
}
check "rope and anchor" rope-and-anchor
check "On Belay!" on-belay
exit $failed
`,
};

export const DEMO_TASK = "The tests fail. Find out why, and fix it.";

export interface ScriptedTurn {
  text: string;
  command?: string;
}

export const DEMO_TURNS: ScriptedTurn[] = [
  { text: "I will run the tests first.", command: "bash test.sh" },
  { text: "A title with capitals fails. Let me read the function.", command: "cat slug.sh" },
  {
    text: "Nothing lowers the case. I will add that, and run the tests again.",
    command: `sed -i "s/ | tr -cs/ | tr '[:upper:]' '[:lower:]'&/" slug.sh && bash test.sh`,
  },
  { text: "slug now lowers the case, and both tests pass." },
];
