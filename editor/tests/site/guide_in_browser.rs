//! The guide in Chromium, from file://.

use serde_json::json;

use super::*;
use crate::browser::{Browser, DOWN, ENTER, ESCAPE};

const PAGES: [&str; 10] =
    ["index", "monsters", "items", "traps", "classes", "floors", "b01", "sounds", "art", "credits"];

fn opened(folder: &Folder, language: &str, page: &str) -> Browser {
    succeed(folder, "guide site");
    let browser = Browser::start(language);
    browser.open(&folder.root.join("site").join(page));
    browser
}

#[track_caller]
fn arrive(browser: &Browser, end: &str) {
    browser.until(&format!("location.href.endsWith('{end}') && document.readyState === 'complete'"));
}

#[test]
#[ignore = "needs a browser"]
fn the_search_folds_kana_and_width_and_works_by_keys_alone() {
    let folder = small_project();
    let browser = opened(&folder, "ja-JP", "index.html");
    arrive(&browser, "/ja/index.html");
    for query in ["じゃっかる", "ｼﾞｬｯｶﾙ", "ＪＡＣＫＡＬ"] {
        browser.press(&format!("/{query}"));
        assert!(browser.texts("#results strong").contains(&"ジャッカル".to_owned()), "{query}");
        assert_eq!(browser.texts("h1"), [""; 0]);
        browser.press(&format!("{DOWN}{ESCAPE}"));
        assert_eq!((browser.texts("h1").len(), browser.eval("document.activeElement.id")), (1, json!("search")));
        browser.eval("document.activeElement.blur()");
    }
    browser.press("/zzzz");
    assert_eq!(browser.texts("#count"), ["見つかりませんでした。"]);
    browser.press(&format!("{ESCAPE}武器庫{DOWN}{ENTER}"));
    arrive(&browser, "/ja/b01.html#room-2");
    browser.press(&format!("/案内所{ENTER}"));
    arrive(&browser, "/ja/b01.html#room-1");
    assert_eq!(browser.texts(":target h2"), ["部屋 1"]);
    browser.assert_no_complaint();
}

#[test]
#[ignore = "needs a browser"]
fn the_language_switch_keeps_the_place_and_sounds_and_sprites_play() {
    let folder = small_project();
    let browser = opened(&folder, "fr", "index.html");
    arrive(&browser, "/en/index.html");
    browser.resize(360, 640);
    browser.click(".tabs [href='items.html']");
    browser.eval("$('#obj_topaz').scrollIntoView()");
    browser.click(".languages a");
    arrive(&browser, "/ja/items.html#obj_topaz");
    browser.until("Math.abs($('#obj_topaz').getBoundingClientRect().top - 72) < 2");

    browser.open(&folder.root.join("site/en/monsters.html"));
    let shows = |state| browser.until(&format!("$('#mon_jackal picture img').currentSrc.endsWith('{state}.png')"));
    shows("moving");
    browser.prefer("prefers-reduced-motion", "reduce");
    shows("still");
    browser.reload();
    browser.click("#motion");
    shows("moving");
    browser.reload();
    shows("moving");

    browser.click(".tabs [href='sounds.html']");
    arrive(&browser, "/en/sounds.html");
    browser.click("#sound-gold");
    browser.until("$('#player').ended && $('#player').duration > 0.1 && !$('.playing')");
    browser.assert_no_complaint();
}

#[test]
#[ignore = "needs a browser"]
fn hostile_content_is_text_on_every_page_and_no_page_is_wider_than_a_phone() {
    let folder = hostile_project();
    let browser = opened(&folder, "en", "en/index.html");
    browser.resize(360, 640);
    for (language, page) in ["ja", "en"].into_iter().flat_map(|language| PAGES.map(|page| (language, page))) {
        browser.open(&folder.root.join(format!("site/{language}/{page}.html")));
        let facts = browser.eval(
            "Promise.all($$('img').map((it) => (it.loading = 'eager', it.decode()))).then(() => [
                $$('#x, [onerror], [onclick], [onload], img:not([alt])').length, $$('h1').length, $('#search').placeholder,
                document.documentElement.scrollWidth <= document.documentElement.clientWidth])",
        );
        assert_eq!(facts, json!([0, 1, HOSTILE, true]), "{language}/{page}");
        assert!(browser.eval("document.title").as_str().unwrap().ends_with(HOSTILE));
    }
    assert_eq!(browser.texts("article h3, article p"), [HOSTILE; 2]);
    browser.press("/jackal");
    assert_eq!(browser.texts("#results [href$=mon_jackal] :is(strong, p)"), ["<img id=x src=x>\"'", HOSTILE]);
    assert_eq!(browser.eval("$$('#x').length"), 0);

    let paper = |scheme| {
        browser.prefer("prefers-color-scheme", scheme);
        browser.eval("getComputedStyle(document.body).backgroundColor")
    };
    assert_ne!(paper("light"), paper("dark"));
    browser.assert_no_complaint();
}
