//! The sounds that the game and its level files can ask for.

/// Declares an enum together with the name that data files use for each variant.
macro_rules! named {
    ($(#[$doc:meta])* $kind:ident { $($variant:ident $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $kind {
            $($variant,)*
        }

        impl $kind {
            /// Every variant, each at the index that `as usize` gives it.
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name in data files.
            pub(crate) fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }
    };
}

named! {
    /// A short sound from `assets/sounds.toml`. Those from `Pop` on are meant for emitters.
    Effect {
        Shot "shot",
        EnemyHit "enemy_hit",
        EnemyDown "enemy_down",
        BossDown "boss_down",
        Graze "graze",
        Item "item",
        PowerUp "power_up",
        ExtraLife "extra_life",
        ShipHit "ship_hit",
        ShipDown "ship_down",
        Bomb "bomb",
        PhaseStart "phase_start",
        PhaseClear "phase_clear",
        Bonus "bonus",
        TimerTick "timer_tick",
        Talk "talk",
        MenuMove "menu_move",
        MenuConfirm "menu_confirm",
        MenuBack "menu_back",
        Pause "pause",
        GameOver "game_over",
        StageClear "stage_clear",
        Pop "pop",
        Pluck "pluck",
        Chime "chime",
        Bell "bell",
        Whoosh "whoosh",
        Thrum "thrum",
        Zap "zap",
    }
}

named! {
    /// A loop from `assets/music/`.
    Track {
        Title "title",
        Twilight "twilight",
        TwilightBoss "twilight_boss",
        Midnight "midnight",
        MidnightBoss "midnight_boss",
        Abyss "abyss",
        AbyssBoss "abyss_boss",
        Ending "ending",
    }
}
