// QuickJS's wrapper needs this symbol as it loads, and Safari and older browsers lack it.
(Symbol as { dispose?: symbol }).dispose ??= Symbol.for('Symbol.dispose');
