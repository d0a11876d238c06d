// scripts/lesson-pages.js runs this module in Node, and writes the pages that it returns to dist/learn.
import type { JSX, RenderableProps } from "preact";
import { renderToString } from "preact-render-to-string";
import { instantiate } from "../../core/core.ts";
import { backend } from "../../pages/learn/backend.ts";
import { entriesOf, LESSONS, type Lesson, numberedTitle } from "../../pages/learn/lesson.ts";
import { Handout, type Section, sectionsOf } from "../../pages/teach/handout.tsx";
import { linkTo } from "../../state/route.ts";
import { inThisThread } from "./backend.ts";
import { PREVIEW, previewSvg } from "./preview.tsx";
import style from "./static.css?inline";

const FONT =
  "@font-face{font-family:BundledInter;font-weight:400 700;font-display:swap;src:url(inter.woff2)}";
export const STYLE = FONT + style;

const POLICY =
  "default-src 'none'; style-src 'self'; font-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'";
const INDEX = {
  title: "Lessons on classifier evaluation",
  about:
    "The confusion matrix, ROC curves, the AUC and the comparison of models, each on one page to read or to print.",
};

interface PageProps {
  title: string;
  about?: string;
  /** This is the page's folder within the site, such as "learn/roc/". */
  folder: string;
  /** The site's public address is not known on every build. */
  site?: string;
}

function Page({ title, about, folder, site, children }: RenderableProps<PageProps>): JSX.Element {
  const [root, url] = [folder.replace(/[^/]+/g, ".."), site && site + folder];
  const shared = {
    "og:type": "article",
    "og:site_name": "ROC Explorer",
    "og:title": title,
    "og:description": about,
    "og:url": url,
    "og:image": `${url ?? ""}preview.png`,
    "og:image:width": PREVIEW.width,
    "og:image:height": PREVIEW.height,
  };
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title} · ROC Explorer</title>
        <meta name="description" content={about} />
        {Object.entries(shared).map(
          ([property, content]) =>
            content && <meta key={property} property={property} content={String(content)} />,
        )}
        <meta name="twitter:card" content="summary_large_image" />
        {url && <link rel="canonical" href={url} />}
        <link rel="icon" href={`${root}learn/icon.svg`} />
        <link rel="stylesheet" href={`${root}learn/style.css`} />
      </head>
      <body>
        <main class="handout">
          <nav class="options" aria-label="Site">
            <a href={root}>ROC Explorer</a>
            <a href={`${root}learn/`}>All lessons</a>
          </nav>
          <header>
            <h1 class="headline">{title}</h1>
            <p>{about}</p>
          </header>
          {children}
        </main>
      </body>
    </html>
  );
}

function LessonText({ lesson, sections }: { lesson: Lesson; sections: Section[] }): JSX.Element {
  const live = (step?: string): string => `../../${linkTo({ page: "lesson", lesson: lesson.id, step })}`;
  const next = LESSONS[LESSONS.indexOf(lesson) + 1];
  return (
    <>
      <Handout sections={sections} linkOf={({ step }) => live(step)} />
      <nav class="options spread" aria-label="Further">
        <a class="button primary" href={live()}>
          Open the live lesson
        </a>
        {next && <a href={`../${next.id}/`}>Next: {next.title}</a>}
      </nav>
    </>
  );
}

function Contents(): JSX.Element {
  return (
    <ul>
      {LESSONS.map((lesson) => (
        <li key={lesson.id}>
          <a href={`${lesson.id}/`}>{numberedTitle(lesson)}</a>
          <p class="quiet">{lesson.about}</p>
        </li>
      ))}
    </ul>
  );
}

export interface StaticPage {
  folder: string;
  html: string;
  preview: string;
}

export async function staticPages(
  module: WebAssembly.Module,
  readExample: (name: string) => Uint8Array,
  site?: string,
): Promise<StaticPage[]> {
  Object.assign(backend, inThisThread(await instantiate(module), readExample));
  const pages: StaticPage[] = [];
  const add = (page: PageProps, content: JSX.Element, picture: string): void => {
    const html = renderToString(
      <Page {...page} site={site}>
        {content}
      </Page>,
    );
    pages.push({
      folder: page.folder,
      html: `<!doctype html>\n${html}\n`,
      preview: previewSvg(page.title, picture),
    });
  };
  for (const lesson of LESSONS) {
    const sections = await sectionsOf(entriesOf(lesson), {
      signal: new AbortController().signal,
      onProgress() {},
    });
    // The picture with the most marks makes the best preview.
    const [picture = ""] = sections
      .flatMap(({ worked }) => worked?.pictures[0]?.svg ?? [])
      .sort((a, b) => b.length - a.length);
    if (pages.length === 0) add({ ...INDEX, folder: "learn/" }, <Contents />, picture);
    add(
      { title: lesson.title, about: lesson.about, folder: `learn/${lesson.id}/` },
      <LessonText lesson={lesson} sections={sections} />,
      picture,
    );
  }
  return pages;
}
