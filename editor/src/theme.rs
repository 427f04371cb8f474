//! The look: one dark theme with one accent. Every colour of the window is named here by its role.
#![expect(clippy::disallowed_methods, reason = "this is the one place that makes colours")]

use egui::{Color32, CornerRadius, FontId, Frame, Margin, Shadow, Stroke, TextStyle, vec2};

pub const ACCENT: Color32 = Color32::from_rgb(0x5C, 0xC8, 0xBE);
/// Behind what is selected.
pub const ACCENT_FILL: Color32 = Color32::from_rgb(0x1F, 0x45, 0x47);
pub const ERROR: Color32 = Color32::from_rgb(0xFF, 0x7B, 0x72);
pub const WARNING: Color32 = Color32::from_rgb(0xE8, 0xB8, 0x4C);
/// A translation whose source has changed.
pub const STALE: Color32 = Color32::from_rgb(0xB4, 0x9C, 0xF0);

pub const TEXT: Color32 = Color32::from_rgb(0xE4, 0xE7, 0xEC);
pub const TEXT_WEAK: Color32 = Color32::from_rgb(0x9A, 0xA2, 0xB0);

/// The bars at the window's edges.
pub const CHROME: Color32 = Color32::from_rgb(0x14, 0x16, 0x1A);
pub const PANEL: Color32 = Color32::from_rgb(0x1C, 0x1F, 0x25);
/// Behind canvases and in text fields.
pub const WELL: Color32 = Color32::from_rgb(0x10, 0x11, 0x15);
pub const CONTROL: Color32 = Color32::from_rgb(0x2A, 0x2E, 0x37);
pub const CONTROL_HOVERED: Color32 = Color32::from_rgb(0x37, 0x3C, 0x48);
pub const LINE: Color32 = Color32::from_rgb(0x2C, 0x30, 0x39);

/// The squares that stand for transparency. Light enough for black outlines to show.
pub const CHECKS: [Color32; 2] = [Color32::from_rgb(0x4A, 0x4F, 0x5A), Color32::from_rgb(0x41, 0x45, 0x4F)];
pub const GRID: Color32 = Color32::from_rgba_premultiplied(14, 14, 14, 44);
pub const GRID_STRONG: Color32 = Color32::from_rgba_premultiplied(70, 96, 110, 130);
pub const SCANLINE: Color32 = Color32::from_black_alpha(70);
pub const WHITE: Color32 = Color32::WHITE;
pub const BLACK: Color32 = Color32::BLACK;
pub const CLEAR: Color32 = Color32::TRANSPARENT;

pub const RADIUS: u8 = 5;
pub const ICON_SIZE: f32 = 17.0;
pub const BUTTON_SIDE: f32 = 30.0;
pub const PANEL_MARGIN: i8 = 10;

/// A colour of the user's own: from a palette, or from a picture.
pub fn from_rgba([red, green, blue, alpha]: [u8; 4]) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// Black or white, whichever reads on `background`.
pub fn ink_on(background: Color32) -> Color32 {
    if background.intensity() > 0.5 { BLACK } else { WHITE }
}

pub fn panel_frame() -> Frame {
    Frame::new().fill(PANEL).inner_margin(PANEL_MARGIN)
}

pub fn bar_frame() -> Frame {
    Frame::new().fill(CHROME).inner_margin(Margin::symmetric(8, 3))
}

pub fn dialog_frame() -> Frame {
    Frame::new().fill(PANEL).stroke(Stroke::new(1.0, CONTROL_HOVERED)).corner_radius(10).inner_margin(20)
}

pub fn install(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(14.5)),
            (TextStyle::Button, FontId::proportional(14.5)),
            (TextStyle::Heading, FontId::proportional(19.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.visuals = visuals();
    });
}

fn visuals() -> egui::Visuals {
    let mut visuals = egui::Visuals::dark();
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, CONTROL_HOVERED);
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: Color32::from_black_alpha(110) };
    visuals.extreme_bg_color = WELL;
    visuals.faint_bg_color = Color32::from_rgb(0x20, 0x23, 0x2A);
    visuals.weak_text_color = Some(TEXT_WEAK);
    visuals.hyperlink_color = ACCENT;
    visuals.warn_fg_color = WARNING;
    visuals.error_fg_color = ERROR;
    visuals.selection.bg_fill = ACCENT_FILL;
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.text_cursor.stroke.color = ACCENT;
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, PANEL, LINE),
        (&mut widgets.inactive, CONTROL, CLEAR),
        (&mut widgets.hovered, CONTROL_HOVERED, CLEAR),
        (&mut widgets.active, CONTROL_HOVERED, ACCENT),
        (&mut widgets.open, CONTROL_HOVERED, CLEAR),
    ];
    for (state, fill, outline) in states {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::new(1.0, outline);
        state.fg_stroke = Stroke::new(1.0, TEXT);
        state.corner_radius = CornerRadius::same(RADIUS);
        state.expansion = 0.0;
    }
    visuals
}
