// Language and theme follow the browser until the reader picks one.
import { setLanguage } from './i18n.js';

function recall(name) {
  try {
    return localStorage.getItem(`cherry-bridge.${name}`);
  } catch {
    return null;
  }
}

function keep(name, value) {
  try {
    localStorage.setItem(`cherry-bridge.${name}`, value);
  } catch {
    // Storage is blocked, so the choice lasts until the page closes.
  }
}

export function mountPreferences(languageButton, themeButton) {
  let chinese = (recall('language') ?? navigator.language).startsWith('zh');
  const applyLanguage = () => {
    setLanguage(chinese ? 'zh' : 'en');
    languageButton.lang = chinese ? 'en' : 'zh-Hans';
  };
  applyLanguage();
  languageButton.addEventListener('click', () => {
    chinese = !chinese;
    keep('language', chinese ? 'zh' : 'en');
    applyLanguage();
  });

  const page = document.documentElement.dataset;
  page.theme = recall('theme') ?? 'system';
  themeButton.addEventListener('click', () => {
    const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    const shown = page.theme === 'system' ? system : page.theme;
    const next = shown === 'dark' ? 'light' : 'dark';
    page.theme = next === system ? 'system' : next;
    keep('theme', page.theme);
  });
}
