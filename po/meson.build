import('i18n').gettext('inkfacet', preset: 'glib', args: ['--no-location'], install_dir: plug_in_dir / 'locale')
