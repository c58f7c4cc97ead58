const config = require('../../eslint-rules')(__dirname);

/** The folders of `src`, from the API client to the screen. Each imports only from those before it. */
const LAYERS = [
  'data',
  'wording',
  'components/display',
  'components/places',
  'components/entity',
  'components/changes',
  'components/baseline',
  'components/drift',
  'components/pullRequests',
  'components/ownership',
  'components/card',
  'components/tab',
  'components/fleet',
  'components/fields',
];

const zones = LAYERS.slice(0, -1).map((target, index) => ({
  target,
  from: LAYERS.slice(index + 1),
}));

config.overrides.push({
  files: ['src/**'],
  excludedFiles: ['*.test.*', '**/__testUtils__/**'],
  settings: { 'import/resolver': { node: { extensions: ['.ts', '.tsx'] } } },
  rules: { 'import/no-restricted-paths': ['error', { basePath: `${__dirname}/src`, zones }] },
});

module.exports = config;
