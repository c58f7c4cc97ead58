import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { parse as parseYaml } from 'yaml';
import { forTemplates } from '../combineInputs';
import { Budget } from './Budget';
import { execute } from './execute';
import { goYaml } from './goYaml';
import { parse } from './parse';

const INPUTS = {
  name: 'Shop web',
  ratio: 0.25,
  big: 2500000.5,
  on: true,
  none: '',
  'my-key': 'dash',
  tags: ['b', 'a', 'b', ''],
  env: { z: 'last', a: 'first', deep: { er: 'x<y' }, gone: null },
  rows: [{ id: 'one' }, { id: 'two' }],
};

const run = (text, inputs = INPUTS) =>
  execute(parse(text), { inputs: forTemplates(inputs), budget: new Budget(), opaque: [] }).text;

function failureOf(text) {
  try {
    return { text: run(text) };
  } catch ({ code, line, message }) {
    return { code, line, message };
  }
}

/** What helm, which has the same template engine and the same functions, makes of each template. */
function byHelm(templates, inputs = INPUTS) {
  const chart = mkdtempSync(join(tmpdir(), 'plumbline-oracle-'));
  const inBraces = text =>
    text.replaceAll('<<', '{{').replaceAll('>>', '}}').replaceAll('inputs', '$.Values');
  try {
    mkdirSync(join(chart, 'templates'));
    Object.entries({
      'Chart.yaml': 'apiVersion: v2\nname: oracle\nversion: 1.0.0\n',
      'values.yaml': JSON.stringify({ inputs, cases: templates.map(inBraces) }),
      'templates/all.yaml':
        'texts:\n{{- range .Values.cases }}\n- {{ tpl . (dict "Values" $.Values.inputs) | b64enc | quote }}\n{{- end }}\n',
    }).forEach(([path, text]) => writeFileSync(join(chart, path), text));
    const options = { env: { PATH: process.env.PATH, HOME: chart }, stdio: 'pipe' };
    const { texts } = parseYaml(String(execFileSync('helm', ['template', chart], options)));
    return texts.map(text => Buffer.from(text, 'base64').toString());
  } finally {
    rmSync(chart, { recursive: true });
  }
}

describe('a template', () => {
  it('writes what helm does', () => {
    const templates = String.raw`
a << inputs.name >> b <<inputs.env.deep.er>> <<(index inputs.rows 1).id>> << index inputs "my-key" >>
a  <<- " b " ->>  c <<-3>> <<- /* a >> comment */ ->> d <</* more */>> e
<< inputs.tags >> << inputs.rows >> << inputs.ratio >> << inputs.big >> << inputs.on >> << inputs.env.deep >>
<< 0x1F >> << 0o17 >> << 017 >> << 1_000 >> << -7 >> << 1.0 >> << 1e6 >> << .5 >> << 1e-7 >> << 'a' >> << '\n' >> << "\t\u00e9\x41\101\"" >>
<< if inputs.none >>a<< else if inputs.on >>b<< else >>c<< end >><< if not list >>d<< end >><< if 0 >>e<< end >>
<< with inputs.env >><< .a >><< end >><< with inputs.none >>x<< else with inputs.name >><< . >><< end >><< with $x := 3 >><< $x >><< . >><< end >>
<< range inputs.rows >><< .id >>,<< end >><< range $k, $v := inputs.env.deep >><< $k >>=<< $v >><< end >><< range $i, $v := inputs.tags >><< $i >><< $v >><< end >>
<< range $v := dict "b" 1 "a" 2 "B" 3 >><< $v >><< end >><< range list >>x<< else >>none<< end >><< range 3 >><< . >><< end >>
<< range until 9 >><< if eq . 1 >><< continue >><< end >><< if gt . 3 >><< break >><< end >><< . >><< end >>
<< $a := 1 >><< if true >><< $a := 2 >><< $a = 3 >><< end >><< $a >><< range until 3 >><< $a = add $a . >><< end >><< $a >>
<< define "row" >>[<< .id >><< $.id >>]<< end >><< range inputs.rows >><< template "row" . >><< end >><< block "b" 4 >><< . >><< end >>
<< and 1 0 (fail "no") >> << or "" "b" (fail "no") >> << and 1 2 >> << or 0 "" >> << "x" | and 1 >>
<< eq "a" "b" "a" >> << ne 1 2 >> << lt "Z" "a" >> << le 2 2 >> << gt 1.5 0.5 >> << ge 1 2 >> << eq nil "a" >> << eq true inputs.on >>
<< len "é" >> << len inputs.tags >> << len inputs.rows >> << index inputs.rows 0 "id" >> << index inputs "nothing" | default "d" >>
<< print 1 2 "a" 3 true nil >> << println "a" 1 >>
<< printf "%s-%d %q %v %t %5s|%-5s|%05d %x %.2s %% %v" "a" 1 "é\"\n\x01" inputs.tags true "r" "l" -42 255 "abc" 0.5 >>
<< printf "%f %.2f %.0f %.0f %.1f %6.1f" 1.5 0.125 2.5 3.5 -0.25 9.99 >>
<< quote "a" 1 nil >> << squote "a" true >> << cat "a" nil 1 >> << inputs.tags | quote >> << toString 1.5 >> << quote "\u00a0\u200b😀" >>
<< upper "aßé" >> << lower "AÉ" >> << title "a b-c d_e 1f é" >> [<< trim " \t a b\n" >>] << trimAll "-_" "-_a-b_" >> [<< trimAll "a" "aa" >>]
<< trimPrefix "a" "aab" >> << trimSuffix "b" "abb" >> << trimSuffix "" "ab" >> << hasPrefix "a" "ab" >> << hasSuffix "a" "ab" >> << contains "b" "ab" >>
<< replace "." "$&" "a.b.c" >> << replace "" "-" "ab" >> << replace "" "-" "" >> << repeat 3 "ab" >> << "a\nb" | indent 2 >> << "a\n" | nindent 4 >>
<< trunc 2 "abcd" >> << trunc -2 "abcd" >> << trunc 9 "ab" >> << trunc -9 "ab" >> << substr 1 3 "abcd" >> << substr -1 2 "abcd" >> << substr 1 -1 "abcd" >> << substr 1 9 "abcd" >>
<< splitList "," "a,,b" >> << splitList "" "ab" >> << splitList "," "" | len >> << (split "/" "a/b")._1 >> << join "+" (list 1 nil "a") >> << join "," "a" >> << base "a/b/" >> << base "" >> << base "/" >>
<< b64enc "é?>" >> << b64dec "w6k/Pg==" >> << sha1sum "a" >> << sha256sum "a" >> << adler32sum "shop=0/zones=12" >>
<< regexMatch "^a.c$" "abc" >> << regexMatch "(" "a" >> << regexFind "\\d+" "a12b3" >> << regexReplaceAll "(a)(?P<n>b)" "abab" "$2$1$n-$1x$$" >> << regexReplaceAll "a*" "baac" "-" >> << regexReplaceAllLiteral "a" "ab" "$1" >>
<< default "d" "" >> << default "d" 0 >> << default "d" false >> << default "d" "v" >> << default "d" >> << empty dict >> << coalesce "" nil "c" >> << ternary "y" "n" false >> << all 1 "" >> << any 1 "" >>
<< kindIs "string" "a" >> << kindIs "map" inputs.env >> << kindIs "slice" inputs.tags >> << kindIs "invalid" nil >> << kindIs "float64" 0.5 >> << kindIs "string" 1 >>
<< append inputs.tags 1 >> << prepend inputs.tags 1 >> << concat inputs.tags (list (list 1)) >> << first inputs.tags >> << last (list 1 2) >> << rest inputs.tags >> << initial inputs.tags >> << reverse inputs.tags >>
<< compact inputs.tags >> << uniq inputs.tags >> << without inputs.tags "b" >> << has "a" inputs.tags >> << has 1 nil >> << sortAlpha inputs.tags >> << toStrings (list 1 true) >>
<< dict "a" 1 "b" >> << get inputs.env "a" >>[<< get inputs.env "no" >>] << hasKey inputs "on" >> << hasKey inputs "constructor" >> << dig "deep" "er" "d" inputs.env >> << dig "no" "er" "d" inputs.env >>
<< $d := dict "a" 1 "b" 2 >><< $_ := set $d "__proto__" 3 >><< $_ := unset $d "a" >><< $d >> << keys $d | sortAlpha >> << pick $d "b" >> << omit $d "b" >>
<< toJson inputs.env.deep >> << toJson (list 1 0.5 "a" nil) >> << toPrettyJson inputs.rows >> << (fromJson "{\"a\":[1000000]}").a >>
<< int "12" >> << int "x" >> << int 2.9 >> << int true >> << atoi "-4" >> << add 1 "2" 3 >> << add1 1 >> << sub 1 3 >> << mul 2 3 4 >> << div -7 2 >> << mod -7 2 >> << max 1 5 2 >> << min 4 2 >> << until -2 >> << mul 9223372036854775807 2 >>`
      .trim()
      .split('\n')
      .concat('a\r\n  <<- if\n  true ->>\r\n b << `raw\r\n\\n` >>\n<<- end >>');
    const theirs = byHelm(templates);
    expect(templates.map(text => [text, run(text)])).toEqual(
      templates.map((text, index) => [text, theirs[index]]),
    );
  });

  it('writes YAML as helm does, quotes, order and folded lines included', async () => {
    const words = fc.constantFrom(
      ...['a', 'word', 'a-rather-long-word-of-some-length', ' ', ' ', ' ', ' ', ': ', '#', '\n'],
      ...["'", '"', 'yes', '10', '1.5', '-', 'é', '\t', '2001-01-01', 'null', '*', '\\'],
    );
    const text = fc.array(words, { maxLength: 40, size: 'max' }).map(parts => parts.join(''));
    const line = text.map(some => some.replace(/[\n\t]/g, ' '));
    const key = fc.stringMatching(/^[abB019_.-]{1,4}$/);
    const { value } = fc.letrec(tie => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(text, line, words, fc.constantFrom(true, 7, 0.5, 1234567.5)),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(key, tie('value'), { maxKeys: 4 }),
      ),
    }));
    const values = await fc.sample(value, { seed: 7, numRuns: 400 });
    const theirs = byHelm(
      values.map((_, index) => `<< index inputs.values ${index} | toYaml >>`),
      { values },
    );
    // helm drops the last line break.
    expect(values.map(one => goYaml(one))).toEqual(theirs.map(yaml => `${yaml}\n`));
  });

  it.each([
    ['<< inputs.nothing >>', 'there is no key nothing'],
    ['<< inputs.env.gone.deeper >>', 'there is no key deeper'],
    ['<< inputs.my-key >>', 'index inputs "my-key"'],
    ['<< if true >>', 'lacks its end'],
    ['<< end >>', 'belongs to nothing'],
    ['<< inputs.name', 'lacks its >>'],
    ['<< if true >><< $a := 1 >><< end >><< $a >>', '$a is not defined'],
    ['<< eq 1 "1" >>', 'compare text with text'],
    ['<< upper 1 >>', 'must be text'],
    ['<< trimPrefix "a" >>', 'takes 2'],
    ['<< 1 | 2 >>', 'must start with a function'],
    ['<< div 1 0 >>', 'divides by zero'],
    ['<< break >>', 'outside a range'],
  ])('fails on %s, and says where and why', (text, cause) => {
    expect(failureOf(`one\n${text}`)).toEqual({
      code: 'bad-template',
      line: 2,
      message: expect.stringContaining(cause),
    });
  });

  it.each([
    ['<< if false >><< urlParse "a" >><< end >>', 'urlParse'],
    ['<< printf "%d" "a" >>', 'printf'],
    ['<< slugify "é" >>', 'slugify'],
  ])('does not guess at %s', (text, name) => {
    expect(failureOf(text)).toMatchObject({
      code: 'unsupported',
      message: expect.stringContaining(name),
    });
  });

  it.each([
    '<< range 9999999999 >><< end >>',
    '<< range 9999 >><< repeat 99999 "x" >><< end >>',
    '<< repeat 9999999999 "ab" >>',
    '<< $a := "x" >><< range 99 >><< $a = print $a $a >><< end >>',
    '<< $a := repeat 9999 "x" >><< range 99 >><< $a = list $a $a >><< end >>',
    '<< $a := dict >><< set $a "a" $a >>',
    '<< define "a" >><< template "a" >><< end >><< template "a" >>',
    `<< ${'('.repeat(500)}1${')'.repeat(500)} >>`,
  ])('is stopped when it runs away: %#', text => {
    expect(failureOf(text).code).toBe('limit-exceeded');
  });

  it('makes slugs that fit a label', () => {
    expect(run(`<< slugify " R&D's @Home: a_b! " >>`)).toBe('randds-athome-a_b');
    expect(run('<< repeat 20 "word " | slugify >>')).toBe(Array(12).fill('word').join('-'));
  });

  it('writes what is nothing as Go does', () => {
    expect(run('<< inputs.env.gone >> << list nil >>')).toBe('<no value> [<nil>]');
  });
});
