/** Why a template gives no text. The message quotes no value, since one may be secret. */
export class TemplateError extends Error {
  /** In the template, from 1. */
  line?: number;

  constructor(
    message: string,
    readonly code:
      'bad-template' | 'unsupported' | 'limit-exceeded' | 'unknown-inputs' = 'bad-template',
  ) {
    super(message);
  }
}
