import { configMap, codes, names, secret, shown, summary, yaml } from '../__testUtils__/fleet';
import {
  chartFiles,
  dataOf,
  helmRelease,
  objectOf,
  release,
  settings,
} from './__testUtils__/releases';
import { fingerprint } from '../secrets/tracked';

const HIDDEN = { $hidden: true };
const UNKNOWN = { $unknown: expect.any(String) };
const PASSWORD = 'hunter2-secret';
const fromSecret = (more = {}) => ({ kind: 'Secret', name: 's', ...more });
const ciphertext = (data, type = 'str') => `ENC[AES256_GCM,data:${data},iv:a,tag:b,type:${type}]`;

describe('what a chart makes at random', () => {
  const CALLS = {
    text: 'randAlphaNum 8 | lower',
    piped: '4 | randNumeric | int',
    number: 'randInt 1 3',
    bytes: 'randBytes 9 | b64dec | b64enc',
    id: 'uuidv4 | trunc 1',
    year: 'date "2006" now',
    unix: 'now.Unix',
    key: 'genPrivateKey "rsa"',
    cert: '(genSignedCert .Values.host nil (list "a") 9 (genCA "ca" 9)).Cert',
    hash: 'htpasswd "me" "pw"',
    order: 'keys (dict "a" 1 "b" 2) | join ","',
    revision: '.Release.Revision',
    upgrade: '.Release.IsUpgrade',
    nested: 'tpl .Values.inner .',
    own: 'tpl .Values.standard .',
    found: 'dig "spec" "clusterIP" "none" (lookup "v1" "Service" "a" "b")',
  };
  const lines = Object.entries(CALLS).map(([key, call]) => `${key}: {{ ${call} | quote }}`);
  const chart = chartFiles(
    {
      'a.yaml': settings(`${lines.join('\n')}
        host: {{ .Values.host }} {{- /* now }} */ -}} .{{ "randAlpha 3 }}" | trunc 4 }}
        file: "level {{ .Values.level }}, salt {{ randAlpha 6 -}}"`),
      'b.yaml': settings('a: b', 'job-{{ randAlphaNum 5 | lower }}'),
    },
    { values: 'host: a\nlevel: info\nstandard: "{{ now | date \\"2006\\" }}"' },
  );
  const object = (values = {}) =>
    helmRelease({ values: { inner: '{{ randAlpha 2 }}', ...values } });

  it('is not known, is the same every time, and hides no edit', async () => {
    const { web, render, fresh, diff } = await release(chart, [object()]);
    const content = owner => fingerprint(owner.objects.map(({ manifest }) => manifest));

    expect(web).toMatchObject({ status: 'partial', problems: [] });
    expect(dataOf(web)).toEqual({
      ...Object.fromEntries(Object.keys(CALLS).map(key => [key, UNKNOWN])),
      host: 'a.rand',
      file: { $unknown: expect.stringMatching(/^level info, salt \(unknown\) /) },
    });
    expect(objectOf(web, 'job-(unknown)').doubt).toMatch(/anew/);
    expect(content((await render(undefined, fresh())).web)).toBe(content(web));

    const edited = await diff({ 'apps/web.yaml': yaml(object({ host: 'b', level: 'debug' })) });
    expect(summary(edited)).toEqual([
      'apps: modified HelmRelease/web',
      'web: modified ConfigMap/settings',
    ]);
    expect(edited.changes[1].fields.map(({ path }) => path)).toEqual([
      'data.cert',
      'data.file',
      'data.host',
    ]);
  });

  it('hides no edit that only an upgrade would show', async () => {
    const data = 'mode: {{ if .Release.IsUpgrade }}{{ .Values.mode }}{{ else }}init{{ end }}';
    const at = mode => helmRelease({ values: { mode } });
    const { diff } = await release(chartFiles({ 'a.yaml': settings(data) }), [at('a')]);
    const { changes } = await diff({ 'apps/web.yaml': yaml(at('b')) });
    expect(changes[1].fields).toMatchObject([{ path: 'data.mode', after: UNKNOWN }]);
  });

  it('follows a password that is kept by a lookup into its checksum', async () => {
    const template = `{{- $old := lookup "v1" "Secret" .Release.Namespace "db" }}
apiVersion: v1
kind: Secret
metadata: {name: db}
data:
  user: YWRtaW4=
  password: {{ if $old }}{{ index $old.data .Values.key }}{{ else }}{{ b64enc "first" }}{{ end }}`;
    const { web } = await release(
      chartFiles(
        {
          'secret.yaml': template,
          'a.yaml': settings(
            'sum: {{ include "web/templates/secret.yaml" . | sha256sum }}\nplain: text',
          ),
          'once.yaml': `{{ if not (lookup "v1" "ConfigMap" "a" "once") }}\n${settings('a: b', 'once')}{{ end }}`,
        },
        { values: 'key: password' },
      ),
    );
    const { user, password } = objectOf(web, 'db').manifest.data;

    expect(dataOf(web)).toEqual({ sum: UNKNOWN, plain: 'text' });
    expect([user.unknown, password.unknown]).toEqual([undefined, 'looked up in the cluster']);
    expect(shown(web, 'db').data).toEqual({ user: HIDDEN, password: HIDDEN });
    expect(objectOf(web, 'once').doubt).toBe('looked up in the cluster');
  });
});

describe('secret values', () => {
  const chart = chartFiles({
    'a.yaml': settings(`plain: {{ .Values.open | quote }}
      encoded: {{ .Values.db.password | b64enc }}
      sum: {{ .Values.db.password | sha256sum | quote }}
      file: "level {{ .Values.open }} password {{ .Values.db.password }}"
      port: {{ .Values.db.port | int | quote }}
      tls: {{ .Values.db.tls | quote }}`),
    'b.yaml': settings('{{ .Values.db.password }}: x', 'for-{{ .Values.db.password }}'),
  });
  const objects = (password, open = 'info') => [
    helmRelease({ valuesFrom: [fromSecret()], values: { open } }),
    secret('s', { 'values.yaml': yaml({ db: { password, port: 5432, tls: true } }) }),
  ];

  it('stay hidden in all that is made from them, and still show as changes', async () => {
    const { web, diff } = await release(chart, objects(PASSWORD));
    const rotated = await diff({ 'apps/web.yaml': yaml(...objects('hunter3-secret', 'debug')) });
    const { fields } = rotated.changes.find(({ object }) => object.name === 'settings');

    expect(web.status).toBe('rendered');
    expect(dataOf(web)).toEqual({
      plain: 'info',
      encoded: HIDDEN,
      sum: HIDDEN,
      file: HIDDEN,
      port: HIDDEN,
      tls: HIDDEN,
    });
    expect(fields.map(({ path }) => path)).toEqual([
      'data.encoded',
      'data.file',
      'data.plain',
      'data.sum',
    ]);
    expect(fields[1]).toMatchObject({
      template: { after: 'level debug password (hidden)' },
      secretChanged: true,
    });
    expect(JSON.stringify([web.objects, rotated])).not.toMatch(/hunter|aHVudGVy|5432/);
  });

  it.each([
    ['always', '{{ fail (b64enc .Values.db.password) }}', /execution error/],
    [
      'for them alone',
      '{{ if hasPrefix "h" .Values.db.password }}{{ fail (b64enc .Values.db.password) }}{{ end }}',
      /at web\/templates\/a.yaml:1 because of a secret/,
    ],
  ])('are in no message of a chart that fails %s', async (_, template, message) => {
    const { web } = await release(chartFiles({ 'a.yaml': template }), objects(PASSWORD));
    expect(web.problems).toMatchObject([
      { code: 'chart-failed', message: expect.stringMatching(message) },
    ]);
    expect(web.problems[0].message).not.toMatch(/hunter|aHVudGVy/);
  });

  it('hide every field of a chart that takes no other', async () => {
    const check = '{{ if not (hasPrefix "h" .Values.db.password) }}{{ fail "no" }}{{ end }}';
    const { web } = await release({ ...chart, 'templates/check.yaml': check }, objects(PASSWORD));
    expect([web.status, ...codes(web)]).toEqual(['partial', 'values-unknown']);
    expect(dataOf(web)).toEqual(HIDDEN);
    expect(JSON.stringify(web.objects)).not.toMatch(/hunter|aHVudGVy/);
  });
});

describe('values that are not known', () => {
  const chart = chartFiles(
    {
      'a.yaml': settings(`url: https://{{ .Values.host }}/
        size: {{ .Values.size | int | quote }}
        token: {{ .Values.token | default "none" | b64enc }}
        plain: {{ .Values.plain }}`),
      'b.yaml': `{{ if .Values.extra.enabled }}\n${settings('a: b', 'extra')}{{ end }}`,
    },
    { values: 'host: a\nsize: 1\nplain: text\nextra: {enabled: false}' },
  );
  const spec = { postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'elsewhere' }] } };

  it('make only what they feed unknown', async () => {
    const file = 'host: app.${DOMAIN}\nplain: known\n';
    const { web } = await release(
      chart,
      [
        helmRelease({
          values: { size: '${SIZE}', extra: { enabled: '${EXTRA}' } },
          valuesFrom: [
            { kind: 'ConfigMap', name: 'v' },
            fromSecret({ valuesKey: 't', targetPath: 'token' }),
          ],
        }),
        configMap('v', { 'values.yaml': file }),
      ],
      { spec },
    );

    expect(web).toMatchObject({ status: 'partial', problems: [] });
    expect(dataOf(web)).toEqual({
      url: { $unknown: expect.stringMatching(/^https:\/\/app\.\$\{DOMAIN\}\/ /) },
      size: UNKNOWN,
      token: HIDDEN,
      plain: 'known',
    });
    expect(objectOf(web, 'settings').manifest.data.token.unknown).toBeDefined();
    expect(objectOf(web, 'extra').doubt).toMatch(/flag/);
  });

  it('show as a change when SOPS encrypts them anew', async () => {
    const object = data => ({
      ...helmRelease({ values: { token: ciphertext(data) } }),
      sops: { mac: 'x' },
    });
    const { diff } = await release(chart, [object('one')]);
    const { changes } = await diff({ 'apps/web.yaml': yaml(object('two')) });
    expect(changes[1].fields).toMatchObject([
      { path: 'data.token', before: HIDDEN, after: HIDDEN },
    ]);
  });

  it('are read key by key from a file that SOPS encrypted', async () => {
    const file = yaml({ size: ciphertext('a', 'int'), sops: { mac: ciphertext('m') } });
    const files = {
      'apps/values.yaml': file,
      'apps/kustomization.yaml': yaml({
        resources: ['web.yaml'],
        secretGenerator: [
          {
            name: 's',
            namespace: 'shop',
            files: ['values.yaml'],
            options: { disableNameSuffixHash: true },
          },
        ],
      }),
    };
    const { web } = await release(chart, [helmRelease({ valuesFrom: [fromSecret()] })], { files });
    expect(dataOf(web)).toMatchObject({ size: HIDDEN, plain: 'text' });
    expect(web.problems).toEqual([]);
  });

  it('leave all in doubt when they are a whole file', async () => {
    const { web } = await release(chart, [helmRelease({ valuesFrom: [fromSecret()] })]);
    expect([web.status, ...codes(web), ...names(web)]).toEqual([
      'partial',
      'values-unknown',
      'settings',
    ]);
    expect(web.release.unreadValues).toMatchObject([{ kind: 'Secret', name: 's' }]);
  });

  it.each([
    ['a value that the chart requires', helmRelease({ valuesFrom: [fromSecret()] })],
    ['its name', helmRelease({ releaseName: '${NAME}' })],
  ])('make a release external when they may be %s', async (_, object) => {
    const needy = chartFiles({ 'a.yaml': '{{ required "needed" .Values.key }}' });
    const { web } = await release(needy, [object], { spec });
    expect([web.status, ...codes(web)]).toEqual(['external', 'release-unknown']);
  });
});
