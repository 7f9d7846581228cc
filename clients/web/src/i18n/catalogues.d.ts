/** Made from src/locales by the build. */
declare module "catalogues" {
  interface Catalogue {
    /** Which of a sentence's forms goes with a count. */
    pluralForm(count: number): number;
    sentences: ReadonlyMap<string, string[]>;
  }
  const byLanguage: ReadonlyMap<string, Catalogue>;
  export default byLanguage;
}
