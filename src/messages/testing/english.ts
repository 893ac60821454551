import { english } from '../en/catalogue.ts';
import { useCatalogue } from '../say.ts';

useCatalogue(english);
